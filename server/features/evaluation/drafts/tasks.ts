import type { Draft, DraftReview } from '../../../../lib/contracts/draft.ts';
import type { EvidencePage } from '../../../../lib/contracts/finding.ts';
import type { Period } from '../../../../lib/domain/period.ts';
import { type DraftReport, f29View } from '../../../../lib/views/draft-reading.ts';
import { draftReport } from '../../../../lib/views/draft-report.ts';
import { accuracyOf, draft, type Typed } from '../../../tax/index.ts';
import { readIntendedReturn } from '../../../tax/intake/intended-return.ts';
import { decodeStoredParts } from '../../../tax/records/codec.ts';
import type { EngineInput } from '../assessments/tasks.ts';

export type DraftInput = EngineInput & { period: Period; typed: Typed; ticked: Record<string, number> | undefined };

const drafted = ({ parts, period, asOf, parameters, typed, ticked, explanations, ...records }: DraftInput) =>
  draft({ ...records, parts: decodeStoredParts(parts) }, period, asOf, parameters, {
    typed,
    ticked,
    explanations,
  });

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

type F29Report = Pick<DraftReport, 'name' | 'sample'> & { draft: Draft };

const reportOf = (report: F29Report): DraftReport => ({ ...report, ...f29View(report.draft) });

export const pdfOf = async (report: F29Report): Promise<Uint8Array> =>
  (await import('../../../reports/pdf/draw.ts')).reportPdf(draftReport(reportOf(report)));

export const xlsxOf = async ({ report, input }: { report: F29Report; input: DraftInput }): Promise<Uint8Array> =>
  (await import('../../../reports/spreadsheets/workbook.ts')).reportXlsx(
    draftReport(reportOf(report), drafted(input).evidenceOf),
  );

export type AccuracyInput = EngineInput & { proposals: Map<Period, Record<string, number>> };

export const countsOf = ({ parts, asOf, parameters, explanations, proposals, ...records }: AccuracyInput) =>
  accuracyOf({ ...records, parts: decodeStoredParts(parts) }, asOf, parameters, { explanations, proposals });
