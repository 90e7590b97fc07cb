import type { Period } from '../../../../lib/domain/period.ts';
import type { Source } from './measures.ts';

export type Unit = 'pesos' | 'count' | 'percent' | 'volume' | 'tick';

/** By code without leading zeros. An absent code is 0. */
export type Codes = Readonly<Record<string, number>>;

export interface Terms {
  adds: readonly number[];
  subtracts?: readonly number[];
}

/** One box of the form. Where it has none of `from`, `formula` and `carriedFrom`, only the taxpayer knows its value. */
export interface Line {
  code: number;
  label: string;
  /** The heading under which the form prints it. */
  section: string;
  unit: Unit;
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
  /** Carried through the UTM, and not at face value. */
  indexed?: true;
  /** It lowers the tax or is owed for others, so an assessment names whatever of it no record backs. */
  audited?: 'credit' | 'withholding';
}

type Entry = Omit<Line, 'section'>;

export const sumTerms = ({ adds, subtracts = [] }: Terms, at: (code: number) => number): number =>
  adds.reduce((total, code) => total + at(code), 0) - subtracts.reduce((total, code) => total + at(code), 0);

export const line = (code: number, label: string, rest: Partial<Entry> = {}): Entry => ({
  code,
  label,
  unit: 'pesos',
  ...rest,
});

export const total = (code: number, label: string, terms: Terms, rest: Partial<Entry> = {}): Entry =>
  line(code, label, { terms, formula: (at) => sumTerms(terms, at), ...rest });

/** A total that is left blank where it would be negative. */
export const balance = (code: number, label: string, terms: Terms): Entry =>
  total(code, label, terms, { formula: (at) => Math.max(0, sumTerms(terms, at)) });

export const section = <Name extends string>(title: string, entries: Record<Name, Entry>): Record<Name, Line> =>
  Object.fromEntries(
    Object.entries<Entry>(entries).map(([name, entry]) => [name, { ...entry, section: title }]),
  ) as Record<Name, Line>;
