import type { CorrectionPlan } from '../../../../lib/contracts/correction-plan.ts';
import type { Draft, DraftReview } from '../../../../lib/contracts/draft.ts';
import type { EvidencePage } from '../../../../lib/contracts/finding.ts';
import type { Period } from '../../../../lib/domain/period.ts';
import { f29View } from '../../../../lib/views/draft-reading.ts';
import { draftReport } from '../../../../lib/views/draft-report.ts';
import type { Report, Taxpayer } from '../../../../lib/views/model.ts';
import { planReport } from '../../../../lib/views/plan-report.ts';
import { accuracyOf, draft, type PlanOptions, planCorrections, type Typed } from '../../../tax/index.ts';
import { readIntendedReturn } from '../../../tax/intake/intended-return.ts';
import { decodeStoredParts } from '../../../tax/stored/part.ts';
import type { EngineInput } from '../assessments/tasks.ts';

export type DraftInput = EngineInput & { period: Period; typed: Typed; ticked: Record<string, number> | undefined };

const recordsOf = ({ parts, ...records }: EngineInput) => ({ ...records, parts: decodeStoredParts(parts) });

const drafted = (input: DraftInput) => draft(recordsOf(input), input.period, input.asOf, input.parameters, input);

export const draftOf = (input: DraftInput): Draft => drafted(input).draft;

export function evidencePageOf({
  key,
  page,
  limit,
  ...input
}: DraftInput & { key: string; page: number; limit: number }): EvidencePage {
  const evidence = drafted(input).evidenceOf(key);
  return { data: evidence.slice((page - 1) * limit, page * limit), total: evidence.count, page, limit };
}

export async function reviewOf({
  intended,
  ...input
}: DraftInput & { intended: Parameters<typeof readIntendedReturn>[0] }): Promise<DraftReview | { refusal: string }> {
  const read = await readIntendedReturn(intended, input);
  return 'refusal' in read ? read : { ...read, ...drafted(input).compare(read.codes) };
}

export const planOf = (input: EngineInput & PlanOptions): CorrectionPlan =>
  planCorrections(recordsOf(input), input.asOf, input.parameters, input);

export type AccuracyInput = EngineInput & { proposals: Map<Period, Record<string, number>> };

export const countsOf = (input: AccuracyInput) => accuracyOf(recordsOf(input), input.asOf, input.parameters, input);

type Export = Taxpayer & { format: 'pdf' | 'xlsx' };

const render = async (report: Report, format: Export['format']): Promise<Uint8Array> =>
  format === 'pdf'
    ? (await import('../../../reports/pdf/draw.ts')).reportPdf(report)
    : (await import('../../../reports/spreadsheets/workbook.ts')).reportXlsx(report);

export const planFile = ({ plan, format, ...taxpayer }: Export & { plan: CorrectionPlan }) =>
  render(planReport(plan, taxpayer), format);

/** Only a workbook needs the `input`, for each line's documents. */
export const draftFile = ({ draft, input, format, ...taxpayer }: Export & { draft: Draft; input: DraftInput | null }) =>
  render(draftReport({ ...taxpayer, ...f29View(draft) }, input ? drafted(input).evidenceOf : undefined), format);
