import { writeFile } from 'node:fs/promises';
import { type CalendarDate, isCalendarDate, periodOf } from '../../lib/domain/calendar-date.ts';
import { isPeriod } from '../../lib/domain/period.ts';
import { today } from '../infra/clock.ts';
import { cannotWrite } from '../infra/failures.ts';
import { Refusal } from '../infra/refusal.ts';

/** Those of every command that reads a taxpayer's files and reports on them. */
export interface ReportOptions {
  rut?: string;
  period?: string;
  asOf?: string;
  json?: boolean;
  pdf?: string;
  xlsx?: string;
}

export const misuse = (message: string) => new Refusal(400, 'usage', message);

export function readReportArguments(values: ReportOptions, paths: readonly string[]): { asOf: CalendarDate } {
  const { asOf = today() } = values;
  if (paths.length === 0) throw misuse('Indica al menos un archivo, una carpeta o un ZIP.');
  if (!isCalendarDate(asOf) || !isPeriod(periodOf(asOf)))
    throw misuse('--as-of debe ser una fecha que exista, con la forma AAAA-MM-DD.');
  for (const format of ['pdf', 'xlsx'] as const)
    if (values[format] === '') throw misuse(`--${format} necesita el nombre del archivo que va a escribir.`);
  return { asOf };
}

export const writeReport = (path: string, bytes: Uint8Array): Promise<void> =>
  writeFile(path, bytes).catch(cannotWrite(path));
