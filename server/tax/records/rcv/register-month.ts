import { formatDate } from '../../../../lib/domain/calendar-date.ts';
import { addMonths, formatPeriod, type Period, toPeriod } from '../../../../lib/domain/period.ts';
import { formatCount, formatInteger } from '../../../../lib/domain/pesos.ts';
import { monthFirst } from '../../formats/table/dates.ts';
import { type Documents, unpackDate } from './documents.ts';

const MOST_IN_OTHER_MONTHS = 0.4;

const monthOf = (date: number): number => Math.floor(date / 100);
const monthIfSwapped = (date: number): number => Math.floor(date / 10_000) * 100 + (date % 100);
const packPeriod = (period: Period): number => Number(period.replace('-', ''));

/** The month of most documents: of their receipt for purchases, which the SII lists when they arrive. Ties go to the later. */
export function likeliestPeriod(documents: Documents, byReceipt: boolean): Period | null {
  const counts = new Map<number, number>();
  for (let row = 0; row < documents.count; row++) {
    const month = monthOf((byReceipt && documents.receivedOn[row]) || (documents.date[row] as number));
    counts.set(month, (counts.get(month) ?? 0) + 1);
  }
  const [month] = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [];
  return month ? toPeriod(Math.floor(month / 100), month % 100) : null;
}

/**
 * With no day above 12, the register's own month shows the order: read day first, documents would be dated after it,
 * and read month first, most fall in it and none after.
 */
export function refuseIfSwapped({ date, line }: Documents, period: Period): void {
  const month = packPeriod(period);
  const late = date.findIndex((day) => monthOf(day) > month);
  if (late < 0 || date.some((day) => day % 100 > 12 || monthIfSwapped(day) > month)) return;
  const inMonth = (read: (day: number) => number): number => date.filter((day) => read(day) === month).length;
  if (inMonth(monthIfSwapped) > Math.max(1, date.length / 2, inMonth(monthOf)))
    throw monthFirst(line[late] ?? 0, formatDate(unpackDate(date[late] ?? 0)));
}

export function countElsewhere({ count, date, receivedOn }: Documents, period: Period, byReceipt: boolean): number {
  const month = packPeriod(period);
  // An invoice may be acknowledged, and so listed, in the month after it arrives.
  const earliest = byReceipt ? packPeriod(addMonths(period, -1)) : month;
  let elsewhere = 0;
  for (let row = 0; row < count; row++) {
    const issued = monthOf(date[row] as number);
    const arrived = byReceipt ? monthOf((receivedOn[row] as number) || (date[row] as number)) : issued;
    if (issued > month || arrived < earliest) elsewhere++;
  }
  return elsewhere;
}

/** A document belongs to the register that lists it, whatever its date; but so many elsewhere suggest a wrong name, or months pasted together. */
export function noteOnMonth(documents: Documents, period: Period, byReceipt: boolean): string | null {
  const { count } = documents;
  const elsewhere = countElsewhere(documents, period, byReceipt);
  return elsewhere > count * MOST_IN_OTHER_MONTHS
    ? `Hay ${formatCount(elsewhere, 'documento')} de ${formatInteger(count)} con fecha fuera de ${formatPeriod(period)}. Todo el archivo cuenta para un solo mes: revisa que sea ese.`
    : null;
}

export function noteOnLaterMonths({ date }: Documents, period: Period): string | null {
  const later = date.filter((day) => monthOf(day) > packPeriod(period)).length;
  return later > 0
    ? `Hay ${formatCount(later, 'documento')} con fecha posterior a ${formatPeriod(period)}: no cuentan en ese mes. Sube un archivo por cada mes.`
    : null;
}
