/**
 * A second, deliberately naive implementation of docs/method.md, against which the engine is compared to the peso.
 * It shares only the parameter tables and the calendar with the engine: keep it that way, or it checks nothing.
 */

export interface Doc {
  type: number;
  rut: string;
  folio: number;
  date: string;
  exempt: number;
  net: number;
  vat: number;
  commonUseVat: number;
  nonRecoverableVat: number;
  retainedVat: number;
  thirdPartyVat: number;
  referenceType: number;
  referenceFolio: string;
  taxes?: { code: number; amount: number }[];
  lateVat?: number;
  /** 4 is a fixed asset. */
  saleCategory?: number;
  settlementIssuer?: number;
  commissionNet?: number;
  commissionVat?: number;
}

export interface Ledger {
  documents: Doc[];
  unreadableRows?: number;
  obtainedOn?: string;
  /** Known only from single-type downloads. */
  singleType?: boolean;
}

export interface TypeTotal {
  type: number;
  count: number;
  exempt: number;
  net: number;
  vat: number;
}

export interface Return {
  filedOn: string;
  /** Code 9906, which marks a correction. */
  originalFiledOn?: string;
  codes: Record<string, number>;
}

export interface Month {
  period: string;
  sales?: Ledger;
  salesSummary?: TypeTotal[];
  purchases?: Ledger;
  /** Empty where a source says that none was filed. */
  returns?: Return[];
  /** When that source said so. */
  saidOn?: string;
  /** Withheld, by its fee report. */
  fees?: number;
}

export interface Giro {
  period: string;
  form: number;
  dueOn: string;
  balance: number;
}

export interface Supplier {
  start: string | null;
  end: string | null;
  observed?: boolean;
}

export interface Taxpayer {
  rut: string;
  asOf: string;
  start?: string | null;
  day20?: boolean | null;
  suppliers: Record<string, Supplier>;
  /** Consecutive, oldest first. */
  months: Month[];
  giros?: Giro[];
}

export interface Charges {
  tax: number;
  indexation: number;
  interest: number;
  fines: number;
  total: number;
}

export interface Found {
  rule: string;
  class: string;
  period: string;
  amount: number;
}

export const sum = <T>(items: T[], of: (item: T) => number): number => items.reduce((all, item) => all + of(item), 0);

export const sign = ({ type }: { type: number }): number => ([60, 61, 106, 112].includes(type) ? -1 : 1);

export const isBoleta = ({ type }: { type: number }): boolean => [35, 38, 39, 41, 48].includes(type);

export const creditOf = (doc: Doc): number => doc.vat + doc.commonUseVat;

export const taxOn = (docs: Doc[], ...codes: number[]): number =>
  sum(docs, (doc) => sign(doc) * sum(doc.taxes ?? [], ({ code, amount }) => (codes.includes(code) ? amount : 0)));

export const ILA = [24, 25, 26, 27, 271];
export const ADVANCE = [17, 18, 19];

export const above = (difference: number, tolerance: number): number => (difference > tolerance ? difference : 0);

/** a × b / c, half up, with no floating-point error. */
export const scaled = (a: number, b: number, c: number): number =>
  Number((2n * BigInt(a) * BigInt(b) + BigInt(c)) / (2n * BigInt(c)));
