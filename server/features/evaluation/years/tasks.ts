import type { YearSheet } from '../../../../lib/contracts/year.ts';
import type { CalendarDate } from '../../../../lib/domain/calendar-date.ts';
import type { YearReport } from '../../../reports/spreadsheets/year-xlsx.ts';
import type { Parameters } from '../../../tax/engine/index.ts';
import { decodeStoredParts, type StoredPart } from '../../../tax/records/codec.ts';
import type { TaxpayerRecords } from '../../../tax/records/taxpayer-records.ts';
import { yearSheet } from '../../../tax/year/year-sheet.ts';

interface YearInput extends Pick<TaxpayerRecords, 'rut' | 'profile'> {
  parts: StoredPart[];
  year: number;
  asOf: CalendarDate;
  parameters: Parameters;
}

export const sheetOf = ({ rut, profile, parts, year, asOf, parameters }: YearInput): YearSheet =>
  yearSheet({ rut, profile, parts: decodeStoredParts(parts), suppliers: new Map() }, year, asOf, parameters);

export const xlsxOf = async (report: YearReport): Promise<Uint8Array> =>
  (await import('../../../reports/spreadsheets/year-xlsx.ts')).yearXlsx(report);
