import type { FeesPart } from '../../server/tax/records/fees/part.ts';
import type { Giro } from '../../server/tax/records/giros/part.ts';
import type { Sourced } from '../../server/tax/records/parts.ts';
import { MAY, origin, SUPPLIER } from './records.ts';

/** A report with one valid boleta that withheld this much, and an annulled one. */
export const fees = (period: string, withheld: number, rest: Partial<Sourced<FeesPart>> = {}): Sourced => ({
  kind: 'fees',
  book: 'fees-received',
  period,
  receipts: [false, true].map((annulled, index) => ({
    ...{ line: index + 4, folio: index + 1, date: `${period}-15`, rut: SUPPLIER, name: 'Inés Peña', annulled },
    ...{ gross: withheld * 6, withheld, paid: withheld * 5 },
  })),
  partial: null,
  origin: origin(`honorarios-${period}.xls`),
  ...rest,
});

export const payroll = (period: string, tax: number, loan = 0, unreadableRows = 0): Sourced => ({
  ...{ kind: 'payroll', period, workers: 3, tax, loan, unreadableRows },
  origin: origin(`libro-${period}.csv`),
});

/** Unless given, a giro is of May's F29, and falls due with its postponed IVA. */
export const giros = (list: Partial<Giro>[], seenOn: string | null = null, partial: string | null = null): Sourced => ({
  kind: 'giros',
  giros: list.map((giro, index) => ({
    ...{ line: index + 2, period: MAY, folio: 500 + index, form: 29, issuedOn: null, dueOn: '2026-08-20' },
    ...{ state: 'Vigente', balance: 0, ...giro },
  })),
  partial,
  origin: origin(`giros-${seenOn}`, seenOn),
});
