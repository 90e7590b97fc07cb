import type { Period } from '../../../lib/domain/period.ts';
import { sum } from '../rounding.ts';

export type Unit = 'pesos' | 'count' | 'percent' | 'volume' | 'tick';

/** By code without leading zeros. An absent code is 0. */
export type Codes = Readonly<Record<string, number>>;

export interface Terms {
  adds: readonly number[];
  subtracts?: readonly number[];
}

/** What a line of a filed return is held against. Whatever that leaves unbacked is named as unchecked. */
export type Backing =
  /** A record that the assessment always asks for. Without it, the line is named if it lowers the payment. */
  | 'record'
  /** A record that only some taxpayers have. Without it, the line is named. */
  | 'report'
  | 'terms'
  /** The return before. */
  | 'previous'
  | 'nothing'
  /** It enters no total, or only through a line that is itself named. */
  | 'informative';

/** One box of the form. Where it has none of `from`, `formula` and `carriedFrom`, only the taxpayer knows its value. */
export interface Line<Source = unknown> {
  code: number;
  label: string;
  /** The heading under which the form prints it. */
  section: string;
  unit: Unit;
  backing: Backing;
  /** Whether more of it pays more or less, where no total says so. Its terms follow it. */
  moves?: 1 | -1;
  /** The code that counts its documents. */
  count?: number;
  /** The first period whose form has it. */
  since?: Period;
  from?: Source;
  /** Its value, given those of the other codes. */
  formula?: (at: (code: number) => number) => number;
  /** Where the formula is a plain sum, or one that stops at 0. */
  terms?: Terms;
  /** The code of the month before that it continues. */
  carriedFrom?: number;
  /** The table that indexes it on the way. `face` where the form says that none does. */
  indexed?: 'utm' | 'ipc' | 'face';
  /** December's balance goes to the yearly return, and not into January. */
  endsWithYear?: true;
}

/** A form is data: one table serves the check of a return's totals, the comparison with the records, and the draft. */
export interface Form<Source = unknown> {
  name: string;
  /** In the form's order. */
  lines: readonly Line<Source>[];
  /** Also finds the codes that count documents. */
  lineOf(code: number | string): Line<Source> | undefined;
}

type Entry<Source> = Omit<Line<Source>, 'section'>;

export const sumTerms = ({ adds, subtracts = [] }: Terms, at: (code: number) => number): number =>
  sum(adds, at) - sum(subtracts, at);

export const line = <Source = never>(
  code: number,
  label: string,
  backing: Backing,
  rest: Partial<Entry<Source>> = {},
): Entry<NoInfer<Source>> => ({
  code,
  label,
  unit: 'pesos',
  backing,
  ...rest,
});

export const total = (code: number, label: string, terms: Terms, rest: Partial<Entry<never>> = {}): Entry<never> =>
  line<never>(code, label, 'terms', { terms, formula: (at) => sumTerms(terms, at), ...rest });

/** A total that is left blank where it would be negative. */
export const balance = (code: number, label: string, terms: Terms, rest: Partial<Entry<never>> = {}): Entry<never> =>
  total(code, label, terms, { formula: (at) => Math.max(0, sumTerms(terms, at)), ...rest });

export const section = <Name extends string, Source>(
  title: string,
  entries: Record<Name, Entry<Source>>,
): Record<Name, Line<Source>> =>
  Object.fromEntries(
    Object.entries<Entry<Source>>(entries).map(([name, entry]) => [name, { ...entry, section: title }]),
  ) as Record<Name, Line<Source>>;

/** A line's value in a return, or that of a group of lines. */
export const valueIn = ({ codes }: { codes: Codes }, what: Line | Terms): number =>
  'code' in what ? (codes[what.code] ?? 0) : sumTerms(what, (code) => codes[code] ?? 0);

/** What a total's own terms give, whatever the return prints for it. */
export const workedOut = ({ codes }: { codes: Codes }, { formula }: Line): number =>
  formula?.((code) => codes[code] ?? 0) ?? 0;

/** A return's total, or the sum of its terms where a table leaves the total out. */
export const statedTotal = (filed: { codes: Codes }, line: Line): number =>
  filed.codes[line.code] ?? workedOut(filed, line);

/** The codes given, with every formula worked out unless its code is `fixed`. */
export function withTotals({ lines, lineOf }: Form, given: Codes, fixed: Codes = {}): Record<string, number> {
  const known = new Map(Object.entries(fixed).map(([code, value]) => [Number(code), value]));
  const at = (code: number): number => {
    const value = known.get(code) ?? lineOf(code)?.formula?.(at) ?? given[code] ?? 0;
    known.set(code, value);
    return value;
  };
  return {
    ...given,
    ...fixed,
    ...Object.fromEntries(lines.flatMap(({ code, formula }) => (formula ? [[code, at(code)]] : []))),
  };
}
