import type { CorrectionPlan } from '../../../lib/contracts/correction-plan.ts';
import type { Corrections } from '../../../lib/contracts/corrections.ts';
import { formatPeriod } from '../../../lib/domain/period.ts';
import type { Rut } from '../../../lib/domain/rut.ts';

export interface PlanReport {
  plan: CorrectionPlan;
  rut: Rut;
  name: string | null;
  sample: boolean;
}

export const otherStepText = ({ title, period, text }: Corrections['otherSteps'][number]): string =>
  `${title}${period ? `, ${formatPeriod(period)}` : ''}. ${text}`;

/** The contingent findings that the analyst chose to correct. */
export const pickedTitles = ({ optional }: CorrectionPlan): string[] =>
  optional.flatMap(({ picked, title, period }) =>
    picked ? `${title}${period ? `, ${formatPeriod(period)}` : ''}` : [],
  );
