import { z } from 'zod';
import { calendarDate, count, pageNumber, period } from './scalars.ts';

/** In the order in which they are shown. `near` is a pair that differs in its folio, its type or its RUT alone. */
export const differenceKind = z.enum(['only-register', 'only-book', 'amounts', 'near', 'other-month']);

const side = z.enum(['sales', 'purchases']);

/** Credit notes subtract. */
const amounts = z.object({ net: z.number(), vat: z.number(), total: z.number() });

const listedDocument = amounts.extend({
  period,
  type: z.number(),
  folio: z.number(),
  date: calendarDate,
  rut: z.string().nullable(),
  name: z.string(),
  file: z.string(),
  line: count,
});

const record = amounts.extend({ documents: count, files: z.array(z.string()) });

export const ownBooks = z.object({ books: z.array(z.object({ period, side, hasRegister: z.boolean() })) });

export const comparisonQuery = z.object({
  side,
  kind: differenceKind.optional(),
  /** A folio, a RUT, a name or an amount. */
  search: z.string().max(200).optional(),
  page: pageNumber,
});

export const bookComparison = z.object({
  period,
  side,
  book: record,
  register: record,
  /** Why either is partial. */
  flaws: z.array(z.string()),
  /** Documents that are alike in both. */
  matched: count,
  kinds: z.array(z.object({ kind: differenceKind, count, vat: z.number() })),
  /** Of the differences that pass the filters, a page of which follows. */
  found: count,
  pageSize: count,
  differences: z.array(
    z.object({
      kind: differenceKind,
      message: z.string(),
      booked: listedDocument.nullable(),
      registered: listedDocument.nullable(),
    }),
  ),
});

export type DifferenceKind = z.infer<typeof differenceKind>;
export type ComparisonQuery = z.infer<typeof comparisonQuery>;
export type BookComparison = z.infer<typeof bookComparison>;
export type OwnBooks = z.infer<typeof ownBooks>;
