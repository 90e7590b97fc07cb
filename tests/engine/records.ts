import type { Explanation } from '../../lib/contracts/finding.ts';
import type { ParameterValue } from '../../lib/contracts/parameters.ts';
import type { Book } from '../../lib/domain/books.ts';
import { addMonths, periodRange } from '../../lib/domain/period.ts';
import { rutFromBody } from '../../lib/domain/rut.ts';
import type { TaxpayerProfile } from '../../lib/domain/taxpayer-profile.ts';
import { withTotals } from '../../server/tax/engine/form.ts';
import { F29 } from '../../server/tax/forms/f29/lines.ts';
import { assess, buildParameters } from '../../server/tax/index.ts';
import type { Origin, Sourced, SummaryRow, TaxReturn } from '../../server/tax/records/parts.ts';
import { documentsFromRows, type NewDocument } from '../../server/tax/records/rcv/document-rows.ts';
import type { SupplierFacts } from '../../server/tax/records/taxpayer-records.ts';

export const [MARCH, APRIL, MAY, JUNE, JULY, AUGUST] = [
  '2026-03',
  '2026-04',
  '2026-05',
  '2026-06',
  '2026-07',
  '2026-08',
];
export const YEAR = periodRange('2025-11', '2026-10');
export const SUPPLIER = rutFromBody(77_100_200);
export const OTHER = rutFromBody(77_300_400);

export type Doc = Partial<NewDocument>;
export type Codes = Record<number, number>;

/** An invoice at 19% with this IVA. Unless given, its folio and date come from its place and month. */
export function doc(vat: number, rest: Doc = {}): Doc {
  const net = rest.net ?? Math.round((vat + (rest.commonUseVat ?? 0)) / 0.19);
  return { vat, net, total: net + vat, ...rest };
}

export const note = (vat: number, rest: Doc = {}): Doc => doc(vat, { type: 61, ...rest });

/** An additional tax under one of the SII's codes. */
export const taxed = (code: number, amount: number): Doc => ({ otherTaxes: amount, taxes: [{ code, amount }] });

/** As the first release stored it. */
export const unitemised = (part: Sourced): Sourced => ({ ...part, itemised: false });

export const origin = (name: string, obtainedOn: string | null = null): Origin => ({
  id: name,
  name,
  channel: 'file',
  obtainedOn,
});

interface RegisterOptions {
  onlyType?: number;
  unreadableRows?: number;
  obtainedOn?: string;
}

export function register(book: Book, period: string, docs: Doc[], options: RegisterOptions = {}): Sourced {
  const firstFolio = Number(period.replace('-', '')) * 100_000;
  const rows = docs.map((each, index) => ({
    type: 33,
    rut: book === 'sales' ? OTHER : SUPPLIER,
    name: 'Comercial Inventada SpA',
    folio: firstFolio + index * 3,
    date: `${period}-${10 + (index % 15)}`,
    line: index + 2,
    ...each,
  }));
  return {
    kind: 'register',
    book,
    period,
    onlyType: options.onlyType ?? null,
    documents: documentsFromRows(rows),
    itemised: options.itemised ?? true,
    unreadableRows: options.unreadableRows ?? 0,
    origin: origin(`${book}-${period}.csv`, options.obtainedOn),
  };
}

export const sales = (period: string, ...docs: Doc[]) => register('sales', period, docs);
export const purchases = (period: string, ...docs: Doc[]) => register('purchases', period, docs);

export const summary = (period: string, rows: Partial<SummaryRow>[], book: Book = 'sales'): Sourced => ({
  kind: 'summary',
  book,
  period,
  rows: rows.map((row, index) => ({
    ...{
      line: index + 2,
      type: 33,
      count: 1,
      exempt: 0,
      net: 0,
      vat: 0,
      commonUseVat: 0,
      nonRecoverableVat: 0,
      total: 0,
    },
    ...row,
  })),
  unreadableRows: 0,
  origin: origin(`summary-${period}.csv`),
});

/** A return filed on the 10th, whose totals follow from its codes unless they are given. */
export function f29(period: string, given: Codes = {}, rest: Partial<TaxReturn> = {}): Sourced {
  const add = (...codes: number[]) => codes.reduce((total, code) => total + (given[code] ?? 0), 0);
  const debits = given[538] ?? add(502, 111, 759, 513, 717, 764, 517, 501) - add(510, 734, 709);
  const credits = given[537] ?? add(520, 762, 766, 525, 532, 535, 544, 504) - add(528);
  const tax = Math.max(0, debits - credits);
  const stated = { 538: debits, 537: credits, 89: tax, 77: Math.max(0, credits - debits), ...given };
  const codes = { 91: withTotals(F29, {}, { 62: 0, 723: 0, ...stated })[91], ...stated };
  const filed: TaxReturn = {
    folio: '100',
    filedOn: `${addMonths(period, 1)}-10`,
    originalFiledOn: null,
    isCorrection: null,
    codes,
    lines: Object.fromEntries(Object.keys(codes).map((code, index) => [code, index + 2])),
    doubt: null,
    ...rest,
  };
  return { kind: 'filing', period, returns: [filed], line: 2, origin: origin('f29.csv') };
}

export const noF29 = (period: string, obtainedOn: string | null = null): Sourced => ({
  kind: 'filing',
  period,
  returns: [],
  line: 2,
  origin: origin('carpeta.pdf', obtainedOn),
});

/** A month with one sale and one purchase of this IVA, declared as registered but for the codes given. */
export const month = (period: string, debit: number, credit: number, codes: Codes | 'none' = {}): Sourced[] => [
  sales(period, ...(debit ? [doc(debit)] : [])),
  purchases(period, ...(credit ? [doc(credit)] : [])),
  codes === 'none' ? noF29(period) : f29(period, { 502: debit, 520: credit, ...codes }),
];

/** Two empty months, which give May its history. */
export const HISTORY = [...month(MARCH, 0, 0), ...month(APRIL, 0, 0)];

export interface Setup {
  rut?: string;
  parts: (Sourced | Sourced[])[];
  asOf?: string;
  profile?: Partial<TaxpayerProfile>;
  /** The facts of SUPPLIER. */
  supplier?: Partial<SupplierFacts>;
  suppliers?: Map<number, SupplierFacts>;
  added?: ParameterValue[];
  explained?: string[];
  markedPaid?: string[];
}

export const EXPLANATION: Explanation = { note: 'Revisado.', by: 'Analista', at: '2026-12-14T12:00:00.000Z' };

export const supplierFacts = (known: Partial<SupplierFacts>): SupplierFacts => ({
  source: 'nómina del SII',
  asOf: null,
  startOfActivities: '2010-01-01',
  endOfActivities: null,
  activityCodes: null,
  graveAlerts: null,
  ...known,
});

export const assessed = ({
  rut = '76900101-8',
  parts,
  asOf = '2026-12-15',
  profile = {},
  supplier,
  suppliers,
  added,
  explained,
  markedPaid,
}: Setup) =>
  assess(
    {
      rut,
      profile,
      parts: parts.flat(),
      markedPaid,
      suppliers: suppliers ?? new Map(supplier ? [[77_100_200, supplierFacts(supplier)]] : []),
    },
    asOf,
    buildParameters(added),
    { explanations: new Map(explained?.map((id) => [id, EXPLANATION])) },
  );

export const run = (setup: Setup | Setup['parts']) =>
  assessed(Array.isArray(setup) ? { parts: setup } : setup).assessment;

type Result = ReturnType<typeof run>;

export const findingsOf = ({ findings }: Result, rule: string) => findings.filter((finding) => finding.rule === rule);

/** The determined and contingent findings, as `rule period amount`, sorted. */
export const debtsOf = ({ findings }: Result) =>
  findings
    .filter((finding) => finding.class !== 'signal')
    .map(({ rule, period, amount }) => `${rule} ${period} ${amount}`)
    .sort();

export const taxesOf = ({ replay }: Result, scope: 'determined' | 'contingent' = 'determined') =>
  replay[scope].map(({ figures }) => figures?.charges.tax ?? null);
