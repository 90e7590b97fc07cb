import type { CorrectionPlan } from '../../../../lib/contracts/correction-plan.ts';
import type { PlanReport } from '../../../reports/corrections/plan-report.ts';
import { type PlanOptions, planCorrections } from '../../../tax/engine/index.ts';
import { decodeStoredParts } from '../../../tax/records/codec.ts';
import type { EngineInput } from '../assessments/tasks.ts';

export const planOf = ({
  parts,
  asOf,
  parameters,
  explanations,
  options,
  ...records
}: EngineInput & { options: PlanOptions }): CorrectionPlan =>
  planCorrections({ ...records, parts: decodeStoredParts(parts) }, asOf, parameters, { ...options, explanations });

export const pdf = async (report: PlanReport): Promise<Uint8Array> =>
  (await import('../../../reports/corrections/plan-pdf.ts')).planPdf(report);

export const xlsx = async (report: PlanReport): Promise<Uint8Array> =>
  (await import('../../../reports/corrections/plan-xlsx.ts')).planXlsx(report);
