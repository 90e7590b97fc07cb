import type { DifferenceKind } from '../../../lib/contracts/books.ts';
import type { CalendarDate } from '../../../lib/domain/calendar-date.ts';
import { periodOf } from '../../../lib/domain/calendar-date.ts';
import { isReceipt, signOf } from '../../../lib/domain/document-types.ts';
import { groupBy } from '../../../lib/domain/group-by.ts';
import { addMonths, formatPeriod, type Period } from '../../../lib/domain/period.ts';
import { formatCount, formatPesos } from '../../../lib/domain/pesos.ts';
import type { Rut } from '../../../lib/domain/rut.ts';
import type { DocumentsPart, Sourced } from '../records/parts.ts';
import { ROUNDING } from '../records/rcv/codes.ts';
import { unpackDate } from '../records/rcv/documents.ts';
import { sum } from '../rounding.ts';
import { collectBook, detailsOf } from './books.ts';
import { cell, documentOf, type Hit, vatAt } from './documents/hits.ts';

export type Side = 'sales' | 'purchases';

/** A document that the two records do not list alike in one month. Each `amount` is its IVA, with its sign. */
export interface Difference {
  kind: DifferenceKind;
  booked: Hit | null;
  registered: Hit | null;
  /** What a near match seems to have mistyped. */
  slip?: keyof typeof SLIPS;
}

export interface MonthComparison {
  period: Period;
  book: Sourced<DocumentsPart>[];
  register: Sourced<DocumentsPart>[];
  /** The documents that were compared. */
  booked: Hit[];
  registered: Hit[];
  /** Why either record is partial, so that a difference proves nothing. */
  flaws: string[];
  matched: number;
  differences: Difference[];
}

/** Nearest first. */
const MONTHS_APART = [-1, 1, -2, 2];

/** A book that says just «Factura» means the electronic one as well. */
const ELECTRONIC: Record<number, number> = {
  30: 33,
  32: 34,
  35: 39,
  38: 41,
  40: 43,
  45: 46,
  55: 56,
  60: 61,
  101: 110,
  104: 111,
  106: 112,
};

const typeOf = (hit: Hit): number => ELECTRONIC[cell(hit, 'type')] ?? cell(hit, 'type');

/** The taxpayer issues its own sales, but for liquidaciones and facturas de compra. Customs numbers every import. */
function issuerOf(hit: Hit, side: Side): number {
  const type = typeOf(hit);
  return type >= 900 || (side === 'sales' && type !== 43 && type !== 46) ? 0 : cell(hit, 'rutBody');
}

const SLIPS = {
  folio: (hit: Hit) => `${cell(hit, 'rutBody')} ${typeOf(hit)} ${cell(hit, 'total')}`,
  type: (hit: Hit) => `${cell(hit, 'rutBody')} ${cell(hit, 'folio')} ${cell(hit, 'total')}`,
  rut: (hit: Hit) => `${typeOf(hit)} ${cell(hit, 'folio')} ${cell(hit, 'total')}`,
};

/** Among documents of one party and amount, the likeliest pairs go first: digits swapped, then the same day. */
const LIKENESSES = [(hit: Hit) => [...String(cell(hit, 'folio'))].sort(), (hit: Hit) => cell(hit, 'date'), () => ''];

/** Pairs each of `first` with one of `second` that has its key, in order, and takes both out of their sets. */
function pairOff(first: Set<Hit>, second: Set<Hit>, keyOf: (hit: Hit) => string): [Hit, Hit][] {
  const waiting = groupBy(first.size > 0 ? [...second].reverse() : [], keyOf);
  const pairs: [Hit, Hit][] = [];
  for (const hit of waiting.size > 0 ? first : []) {
    const other = waiting.get(keyOf(hit))?.pop();
    if (!other) continue;
    first.delete(hit);
    second.delete(other);
    pairs.push([hit, other]);
  }
  return pairs;
}

const haveSameAmounts = (a: Hit, b: Hit): boolean =>
  [a.amount - b.amount, cell(a, 'net') - cell(b, 'net'), cell(a, 'total') - cell(b, 'total')].every(
    (gap) => Math.abs(gap) <= ROUNDING,
  );

/** The sales register lists boletas only in its summary, and a download of one type says nothing of the others. */
function listsType(details: readonly DocumentsPart[], type: number): boolean {
  const electronic = (each: number) => ELECTRONIC[each] ?? each;
  return (
    !isReceipt(type) &&
    (details.length === 0 || details.some(({ onlyType }) => !onlyType || electronic(onlyType) === electronic(type)))
  );
}

const hitsIn = (details: readonly Sourced<DocumentsPart>[], others: readonly DocumentsPart[]): Hit[] =>
  details.flatMap((sheet) =>
    Array.from(sheet.documents.type, (type, row) => ({
      sheet,
      row,
      amount: signOf(type) * vatAt(sheet.documents, row) || 0,
    })).filter((hit) => listsType(others, cell(hit, 'type'))),
  );

function monthOf(side: Side, period: Period, parts: readonly Sourced[], rut: Rut, asOf: CalendarDate) {
  const own = parts.filter((part) => 'period' in part && part.period === period);
  const [book, register] = [detailsOf('own-book', side, own), detailsOf('register', side, own)];
  const [booked, registered] = [hitsIn(book, register), hitsIn(register, book)];
  const unreadable = sum(book, (part) => part.unreadableRows);
  const flaws = [
    ...(register.length > 0 ? collectBook(side, own, rut, asOf).flaws : []),
    ...(unreadable > 0 ? [`El libro tiene ${formatCount(unreadable, 'fila ilegible', 'filas ilegibles')}.`] : []),
  ];
  const comparison: MonthComparison = {
    period,
    book,
    register,
    booked,
    registered,
    flaws,
    matched: 0,
    differences: [],
  };
  return { comparison, onlyBooked: new Set(booked), onlyRegistered: new Set(registered) };
}

/** Each month that has both the taxpayer's book and the SII's register. `parts` are current. */
export function compareBooks(side: Side, parts: readonly Sourced[], rut: Rut, asOf: CalendarDate): MonthComparison[] {
  const withBook = parts.flatMap((part) => (part.kind === 'own-book' && part.book === side ? part.period : []));
  const periods = new Set(withBook.flatMap((period) => [0, ...MONTHS_APART].map((apart) => addMonths(period, apart))));
  const months = new Map([...periods].sort().map((period) => [period, monthOf(side, period, parts, rut, asOf)]));
  const keyOf = (hit: Hit) => `${issuerOf(hit, side)} ${typeOf(hit)} ${cell(hit, 'folio')}`;

  for (const apart of [0, ...MONTHS_APART])
    for (const [period, month] of months) {
      const other = months.get(addMonths(period, apart));
      for (const [booked, registered] of other ? pairOff(month.onlyBooked, other.onlyRegistered, keyOf) : []) {
        const same = haveSameAmounts(booked, registered);
        if (same && apart === 0) month.comparison.matched++;
        else
          for (const each of new Set([month, other]))
            each?.comparison.differences.push({ kind: same ? 'other-month' : 'amounts', booked, registered });
      }
    }

  const compared = [...months.values()].filter(
    ({ comparison }) => comparison.book.length > 0 && comparison.register.length > 0,
  );
  return compared.map(({ comparison, onlyBooked, onlyRegistered }) => {
    const { differences, period } = comparison;
    for (const slip of Object.keys(SLIPS) as (keyof typeof SLIPS)[])
      for (const like of LIKENESSES)
        for (const [booked, registered] of pairOff(
          onlyBooked,
          onlyRegistered,
          (hit) => `${SLIPS[slip](hit)} ${like(hit)}`,
        ))
          differences.push({ kind: 'near', booked, registered, slip });
    for (const booked of onlyBooked) {
      // One dated in a later month belongs to that month's register, which may not be in hand.
      const dated = periodOf(unpackDate(cell(booked, 'date')));
      const isUnseen = dated > period && !months.get(dated)?.comparison.register.length;
      differences.push({ kind: isUnseen ? 'other-month' : 'only-book', booked, registered: null });
    }
    for (const registered of onlyRegistered) differences.push({ kind: 'only-register', booked: null, registered });
    return comparison;
  });
}

/** How much IVA a difference puts in doubt. */
export function vatInDoubt({ kind, booked, registered }: Difference): number {
  const [own, theirs] = [booked?.amount ?? 0, registered?.amount ?? 0];
  return kind === 'amounts' ? Math.abs(own - theirs) : Math.max(Math.abs(own), Math.abs(theirs));
}

const SLIP_WORDS = { folio: 'otro folio', type: 'otro tipo', rut: 'otro RUT' };

/** What is the matter with it, as a sentence. */
export function describeDifference({ kind, booked, registered, slip }: Difference): string {
  if (!booked) return 'Está en el registro del SII y no en el libro.';
  if (!registered)
    return kind === 'only-book'
      ? 'Está en el libro y no en el registro del SII.'
      : 'Tiene fecha de un mes posterior, cuyo registro del SII falta.';
  if (slip) return `Parece el mismo documento, con ${SLIP_WORDS[slip]}: en el libro es la ${documentOf(booked)}.`;
  const [own, theirs] = [booked.sheet.period, registered.sheet.period];
  return [
    own !== theirs && `Está en el libro de ${formatPeriod(own)} y en el registro de ${formatPeriod(theirs)}.`,
    kind === 'amounts' && `El libro dice ${amountsOf(booked)}; el SII, ${amountsOf(registered)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

const amountsOf = (hit: Hit): string =>
  `neto ${formatPesos(cell(hit, 'net'))}, IVA ${formatPesos(vatAt(hit.sheet.documents, hit.row))} y total ${formatPesos(cell(hit, 'total'))}`;
