import { periodOf } from '../../../lib/domain/calendar-date.ts';
import { addMonths, monthsBetween } from '../../../lib/domain/period.ts';
import type { Facts } from './facts.ts';
import { above, creditOf, type Doc, scaled, sign, type Taxpayer } from './model.ts';

export interface Hit {
  rule: string;
  period: string;
  doc: Doc;
  amount: number;
}

const isInvoice = (doc: Doc) => [30, 33, 45, 46].includes(doc.type);
const isOrdinary = (doc: Doc) => [30, 33].includes(doc.type);
const monthsAfter = (date: string, months: number) => `${addMonths(periodOf(date), months)}${date.slice(7)}`;

const listed = (months: Facts[], book: 'sales' | 'purchases') =>
  months.flatMap((month) => month[book].map((doc) => ({ period: month.period, doc })));

function doubted(months: Facts[], rule: string, isDoubted: (doc: Doc) => boolean): Hit[] {
  const purchases = listed(months, 'purchases');
  const hits = purchases
    .filter(({ doc }) => isDoubted(doc))
    .map((each) => ({ ...each, rule, amount: creditOf(each.doc) }))
    .sort((a, b) => a.period.localeCompare(b.period) || a.doc.date.localeCompare(b.doc.date));
  for (const note of purchases.filter(({ doc }) => sign(doc) < 0)) {
    let left = creditOf(note.doc);
    for (const hit of hits) {
      if (hit.doc.rut !== note.doc.rut || ![0, 1, 2].includes(monthsBetween(hit.period, note.period))) continue;
      const reduced = Math.min(left, hit.amount);
      hit.amount -= reduced;
      left -= reduced;
    }
  }
  return hits;
}

function rateDifference(doc: Doc, direction: 1 | -1): number {
  const difference = doc.vat + doc.commonUseVat + doc.nonRecoverableVat - scaled(doc.net, 19, 100);
  return isOrdinary(doc) ? above(direction * difference, Math.max(100, doc.net / 1000)) : 0;
}

export function documentHits(months: Facts[], { suppliers }: Taxpayer): Hit[] {
  const [sales, purchases] = [listed(months, 'sales'), listed(months, 'purchases')];
  const apply = (rule: string, book: typeof sales, amountOf: (doc: Doc, period: string) => number | false) =>
    book.map(({ doc, period }) => ({ rule, period, doc, amount: amountOf(doc, period) || 0 }));
  const keyOf = (doc: Doc) => `${doc.rut} ${doc.type} ${doc.folio}`;
  const isRepeat = (doc: Doc, period: string) =>
    purchases.some((other) => other.period < period && keyOf(other.doc) === keyOf(doc));
  const isLateNote = (note: Doc) =>
    sales.some(
      ({ doc }) =>
        sign(doc) > 0 &&
        doc.type === note.referenceType &&
        String(doc.folio) === note.referenceFolio &&
        note.date > monthsAfter(doc.date, 6),
    );
  const isInactive = ({ rut: supplier, date }: Doc) => {
    const { start, end } = suppliers[supplier] ?? {};
    return Boolean((end && date > end) || (start && date < monthsAfter(start, -2)));
  };
  const isStale = (doc: Doc, period: string) => monthsBetween(periodOf(doc.date), period) > 2;
  return [
    ...apply(
      'duplicate-document',
      purchases,
      (doc, period) => isInvoice(doc) && isRepeat(doc, period) && creditOf(doc),
    ),
    ...apply('stale-credit', purchases, (doc, period) => isInvoice(doc) && isStale(doc, period) && creditOf(doc)),
    ...apply('vat-rate-mismatch', purchases, (doc) => rateDifference(doc, 1)),
    ...apply('vat-rate-mismatch', sales, (doc) => rateDifference(doc, -1)),
    ...apply('late-credit-note', sales, (doc) => sign(doc) < 0 && (Boolean(doc.lateVat) || isLateNote(doc)) && doc.vat),
    ...doubted(months, 'supplier-not-active', (doc) => isOrdinary(doc) && isInactive(doc)),
    ...doubted(months, 'supplier-observed', (doc) => isInvoice(doc) && Boolean(suppliers[doc.rut]?.observed)),
  ].filter(({ amount }) => amount > 0);
}
