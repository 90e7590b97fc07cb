import { expect, test } from 'vitest';
import { addMonths, periodRange } from '../../lib/domain/period.ts';
import { rutFromBody } from '../../lib/domain/rut.ts';
import { assess, buildParameters } from '../../server/tax/index.ts';
import { type Random, seededRandom } from '../../server/tax/invented/random.ts';
import { asFiles } from './nasty/as-files.ts';
import { readFiles } from './nasty/read-files.ts';
import { type Doc, type Month, sign, sum, type Taxpayer } from './oracle/model.ts';
import { indexInto } from './oracle/tables.ts';

const RUT = rutFromBody(76_400_000);
const supplier = (index: number) => rutFromBody(77_400_000 + index);
const NEWCOMER = supplier(99);

const worth = (net: number) => ({ net, vat: Math.round(net * 0.19) });

const invoice = (rut: string, folio: number, date: string, net: number): Doc => ({
  ...{ type: 33, rut, folio, date, exempt: 0, ...worth(net), commonUseVat: 0, nonRecoverableVat: 0 },
  ...{ retainedVat: 0, thirdPartyVat: 0, referenceType: 0, referenceFolio: '' },
});

function honestMonth(period: string, at: number, { integer }: Random): Month {
  const six = (of: (row: number, date: string) => Doc) => ({
    documents: [0, 1, 2, 3, 4, 5].map((row) => of(row, `${period}-${integer(10, 25)}`)),
  });
  return {
    period,
    sales: six((row, date) => invoice(rutFromBody(77_500_000 + row), 100 + at * 6 + row, date, integer(9e5, 2e6))),
    purchases: six((row, date) => invoice(supplier(row), 5000 + at * 90 + integer(0, 80), date, integer(3e5, 9e5))),
  };
}

/** Files a return that matches the registers, but for the codes already on it. */
function declare(months: Month[]): void {
  let carried = 0;
  for (const month of months.filter(({ returns }) => returns?.length !== 0)) {
    const signed = (book: 'sales' | 'purchases', amount: 'net' | 'vat') =>
      sum(month[book].documents, (doc) => sign(doc) * doc[amount]);
    const own = { 502: signed('sales', 'vat'), 520: signed('purchases', 'vat'), 563: signed('sales', 'net'), 115: 1 };
    const codes = { ...own, 504: indexInto(month.period, carried), ...month.returns?.[0].codes };
    const net = codes[502] - codes[520] - codes[504];
    carried = Math.max(0, -net);
    const ppm = Math.round((codes[563] * codes[115]) / 100);
    const totals = {
      62: ppm,
      538: codes[502],
      537: codes[520] + codes[504],
      89: net + carried,
      91: net + carried + ppm,
      77: carried,
    };
    const filedOn = month.returns?.[0].filedOn || `${addMonths(month.period, 1)}-11`;
    month.returns = [{ filedOn, codes: { ...codes, ...totals } }];
  }
}

interface Case {
  books?(months: Month[], taxpayer: Taxpayer): void;
  files?(files: string[][]): string[][];
}

async function signalsOf({ books, files = (all) => all }: Case, seed = 1) {
  const random = seededRandom(seed);
  const months = periodRange('2025-11', '2026-10').map((period, at) => honestMonth(period, at, random));
  const taxpayer = { rut: RUT, asOf: '2026-12-15', suppliers: {}, months };
  books?.(months, taxpayer);
  declare(months);
  const { assessment } = assess(await readFiles(files(asFiles(taxpayer))), taxpayer.asOf, buildParameters());
  return assessment.findings.flatMap((finding) => (finding.class === 'signal' ? finding.rule : []));
}

const sold = (month: Month) => month.sales.documents;
const bought = (month: Month) => month.purchases.documents;
const debitOf = (month: Month) => sum(sold(month), ({ vat }) => vat);
const stating = (month: Month, codes: object, filedOn = '') => Object.assign(month, { returns: [{ filedOn, codes }] });
const inEach = (change: (month: Month, at: number) => unknown): Case => ({ books: (months) => months.forEach(change) });
const inApril = (change: (april: Month, may: Month) => unknown): Case => ({
  books: (months) => change(months[5], months[6]),
});
const noteOn = (doc: Doc, folio: number, date: string) => ({ ...doc, type: 61, folio, date });

const CASES: Record<string, Case> = {
  'f29-late, with its surcharges paid': inApril((april) => stating(april, { 93: 90_000 }, '2026-06-05')),
  'debit-overdeclared': inApril((april) => {
    april.salesSummary = [{ type: 33, count: 6, exempt: 0, net: 0, vat: debitOf(april) }];
    stating(april, { 502: debitOf(april) + 50_000 });
  }),
  'credit-unclaimed': inApril((april) => stating(april, { 520: 0 })),
  'ppm-shortfall, of the base': { books: (months) => months.map((month) => stating(month, { 563: 1_000_000 })) },
  'ppm-missing': { books: (months) => months.map((month) => stating(month, { 115: 0 })) },
  'restricted-credit, at a supermarket': {
    files: (files) =>
      files.map(([name, text]) => [name, name.includes('COMPRA') ? text.replace('Del Giro', 'Supermercado') : text]),
  },
  'restricted-credit, on fuel': {
    files: (files) => [
      ...files,
      [
        'PUB_NOM_ACTECOS.txt',
        `RUT\tDV\tCODIGO ACTIVIDAD\tDESC. ACTIVIDAD ECONOMICA\n${supplier(0).replace('-', '\t')}\t473000\tCOMBUSTIBLES\n`,
      ],
    ],
  },
  'possible-duplicate': inApril((april) => bought(april).push({ ...bought(april)[0], folio: 9999 })),
  'supplier-shell-like, by folios and round amounts': inApril((april) =>
    bought(april).push(invoice(NEWCOMER, 1, '2026-04-10', 3e6), invoice(NEWCOMER, 2, '2026-04-20', 4e6)),
  ),
  'supplier-shell-like, by age and consecutive folios': {
    books(months, { suppliers }) {
      suppliers[NEWCOMER] = { start: '2026-06-01', end: null };
      for (const at of [9, 10, 11])
        bought(months[at]).push(invoice(NEWCOMER, 70 + at, `${months[at].period}-12`, 2_123_457));
    },
  },
  'supplier-concentration': inEach((month) => Object.assign(bought(month)[0], worth(4_123_457))),
  'circular-trade': inEach((month) => {
    Object.assign(sold(month)[0], { rut: supplier(0), ...worth(1_623_457) });
    Object.assign(bought(month)[0], worth(1_523_457));
  }),
  'credit-note-pattern, by share': inEach((month, at) =>
    sold(month).push({ ...noteOn(sold(month)[0], at + 1, `${month.period}-26`), ...worth(1_700_000) }),
  ),
  'credit-note-pattern, by reversal': inEach((month, at) => {
    if (at === 6) Object.assign(sold(month)[0], { date: '2026-05-28', ...worth(1_500_000) });
    if (at === 7) sold(month).push({ ...noteOn(sold(month)[0], 1, '2026-06-03'), ...worth(1_500_000) });
  }),
  'folio-gaps, within a month': inApril((april) => sold(april).splice(2, 1)),
  'folio-gaps, between months': inApril((april) => sold(april).pop()),
  'flat-vat-ratio, by ratio': inEach((month) => {
    for (const [row, doc] of bought(month).entries())
      Object.assign(doc, worth(Math.round(sold(month)[row].net * 0.97)));
  }),
  'flat-vat-ratio, by carried credit': inEach((month) => Object.assign(bought(month)[0], worth(20_123_457))),
  benford: inEach((month, at) => {
    month.sales.documents = Array.from({ length: 90 }, (_, row) => ({
      ...sold(month)[0],
      folio: at * 90 + row + 1,
      ...worth(400_000 + row * 3001),
    }));
  }),
  'pending-invoice-expiring': {
    files(files) {
      const [, purchases] = files.find(([name]) => name.includes('COMPRA'));
      const header = purchases.split('\n')[0].replace('Fecha Acuse;', '');
      const row = `1;33;Del Giro;${NEWCOMER};Inventada SpA;77;10/12/2026;10/12/2026 10:00:00;0;100000;19000;;;119000;`;
      return [...files, [`RCV_COMPRA_PENDIENTE_${RUT}_202612.csv`, `${header}\n${row}\n`]];
    },
  },
  'summons-threshold, by amount': inApril((april) => {
    stating(april, { 502: debitOf(april) });
    Object.assign(sold(april)[0], worth(800_000_000));
  }),
  'summons-threshold, by missing returns': inEach((month, at) => at >= 6 && Object.assign(month, { returns: [] })),
};

test.each(Object.keys(CASES))('a plain year of downloads raises %s', async (name) => {
  expect(await signalsOf(CASES[name])).toContain(name.split(',')[0]);
});

test.each([1, 2, 3, 4, 5])('honest year %i raises no signal', async (seed) => {
  expect(await signalsOf({}, seed)).toEqual([]);
});
