import type { EvidencePage } from '../../../../lib/contracts/finding.ts';
import type { Estimate, NoEstimate, YearSheet, YearSummary } from '../../../../lib/contracts/year.ts';
import type { CalendarDate } from '../../../../lib/domain/calendar-date.ts';
import type { DraftReport } from '../../../../lib/views/draft-reading.ts';
import { draftReport } from '../../../../lib/views/draft-report.ts';
import { f22View } from '../../../../lib/views/estimate.ts';
import type { Taxpayer } from '../../../../lib/views/model.ts';
import { yearReport } from '../../../../lib/views/year-sheet.ts';
import { gatherFacts } from '../../../tax/facts/facts.ts';
import { estimateF22, type Parameters, sheetOf, summarizeYear, type Typed, whyNoEstimate } from '../../../tax/index.ts';
import type { TaxpayerRecords } from '../../../tax/records/taxpayer-records.ts';
import { decodeStoredParts, type StoredPart } from '../../../tax/stored/part.ts';

export interface YearInput extends Omit<TaxpayerRecords, 'parts' | 'suppliers'> {
  parts: StoredPart[];
  year: number;
  asOf: CalendarDate;
  parameters: Parameters;
  typed: Typed;
}

const factsOf = ({ parts, asOf, parameters, ...records }: YearInput) =>
  gatherFacts({ ...records, parts: decodeStoredParts(parts), suppliers: new Map() }, asOf, parameters);

const estimated = (input: YearInput) => estimateF22(factsOf(input), input.year, input.typed);

export function yearSheetOf(input: YearInput): YearSheet {
  const facts = factsOf(input);
  return { ...sheetOf(facts, input.year), noEstimate: whyNoEstimate(facts, input.year) };
}

export const summaryOf = (input: YearInput): YearSummary => summarizeYear(factsOf(input), input.year, input.typed);

export function estimateOf(input: YearInput): Estimate | NoEstimate {
  const result = estimated(input);
  return 'draft' in result ? result.draft : result;
}

export function evidencePageOf(
  input: YearInput & { key: string; page: number; limit: number },
): EvidencePage | NoEstimate {
  const { key, page, limit } = input;
  const result = estimated(input);
  if (!('draft' in result)) return result;
  const evidence = result.evidenceOf(key);
  return { data: evidence.slice((page - 1) * limit, page * limit), total: evidence.count, page, limit };
}

export async function estimateFileOf(
  input: YearInput & Pick<DraftReport, 'name' | 'sample'> & { format: 'pdf' | 'xlsx' },
): Promise<{ bytes: Uint8Array } | NoEstimate> {
  const result = estimated(input);
  if (!('draft' in result)) return result;
  const view = { ...f22View(result.draft), name: input.name, sample: input.sample };
  if (input.format === 'pdf')
    return { bytes: await (await import('../../../reports/pdf/draw.ts')).reportPdf(draftReport(view)) };
  const { reportXlsx } = await import('../../../reports/spreadsheets/workbook.ts');
  return { bytes: await reportXlsx(draftReport(view, result.evidenceOf)) };
}

export const sheetXlsxOf = async (input: YearInput & Taxpayer): Promise<Uint8Array> =>
  (await import('../../../reports/spreadsheets/workbook.ts')).reportXlsx(yearReport(yearSheetOf(input), input));
