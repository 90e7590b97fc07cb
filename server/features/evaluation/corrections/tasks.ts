import type { CorrectionPlan } from '../../../../lib/contracts/correction-plan.ts';
import type { Taxpayer } from '../../../../lib/views/model.ts';
import { planReport } from '../../../../lib/views/plan-report.ts';
import { type PlanOptions, planCorrections } from '../../../tax/index.ts';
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

type PlanExport = Taxpayer & { plan: CorrectionPlan };

export const pdf = async ({ plan, ...taxpayer }: PlanExport): Promise<Uint8Array> =>
  (await import('../../../reports/pdf/draw.ts')).reportPdf(planReport(plan, taxpayer));

export const xlsx = async ({ plan, ...taxpayer }: PlanExport): Promise<Uint8Array> =>
  (await import('../../../reports/spreadsheets/workbook.ts')).reportXlsx(planReport(plan, taxpayer));
