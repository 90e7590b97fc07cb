import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { partsOf, readFile, readRegistry, Unreadable, unpack } from '../../server/tax/intake/index.ts';
import { carpetaPdf, compactF29Pdf } from '../support/f29-pdf.ts';
import { feeReport, girosText, payrollCsv } from '../support/withholding-files.ts';
import { workbookOf } from '../support/workbook.ts';
import { bytesOf, RUT, read, rowsOf, SALES_NAME } from './reading.ts';
import { F29_TABLE, furtherTax, NAMES_LIST, purchases, SALES_SUMMARY, sales, tableOf } from './sii-rows.ts';

const FRAGMENTS = [
  ';',
  '"',
  '\n',
  '\r',
  '\t',
  ',',
  '-',
  '.',
  ' ',
  '\0',
  '0',
  '9'.repeat(17),
  'E+',
  'ñ',
  '/',
  'Total',
  ';;;;;;',
].map((text) => [...Buffer.from(text)]);

const edits = fc.array(
  fc.record({
    at: fc.integer({ min: 0, max: 9999 }),
    removed: fc.oneof({ weight: 9, arbitrary: fc.nat(3) }, { weight: 1, arbitrary: fc.nat(2000) }),
    inserted: fc.oneof(fc.constantFrom(...FRAGMENTS), fc.array(fc.nat(255), { maxLength: 3 })),
    overwrite: fc.boolean(),
  }),
  { minLength: 1, maxLength: 6 },
);

type Edits = typeof edits extends fc.Arbitrary<infer Value> ? Value : never;

const mutated = (bytes: Uint8Array, changes: Edits) =>
  Uint8Array.from(
    changes.reduce(
      (file, { at, removed, inserted, overwrite }) =>
        file.toSpliced(Math.floor((at * file.length) / 10_000), overwrite ? inserted.length : removed, ...inserted),
      [...bytes],
    ),
  );

function numbersIn(value: unknown): number[] {
  if (typeof value === 'number') return [value];
  return value && typeof value === 'object' ? Object.values(value).flatMap(numbersIn) : [];
}

const SALES = bytesOf(
  sales(
    { taxCode: 27, tax: 9 },
    furtherTax({ folio: 100, taxCode: 271, tax: 5 }),
    { name: '"A;B"' },
    { type: 61 },
    {},
    {},
  ),
);
const FILED = {
  rut: RUT,
  period: '2026-05',
  folio: '8100000001',
  filedOn: '2026-06-18',
  codes: { 502: 1900, 538: 1900, 89: 1900, 91: 1900 },
};
const CARPETA = {
  rut: RUT,
  name: 'A',
  generatedOn: '2026-08-01',
  startOfActivities: '2020-01-01',
  activity: 'B',
  months: [{ period: '2026-06' }, { period: '2026-05', filed: FILED }],
};

it.each([
  ['sales', SALES, 600],
  ['purchases', bytesOf(purchases({}, { type: 46, taxCode: 15, tax: 5130 }, {})), 300],
  ['a summary', bytesOf(SALES_SUMMARY), 500],
  ['an F29 table', bytesOf(F29_TABLE), 500],
  ['a wide F29 table', bytesOf(['Periodo;538;115;9906', '2026-05;1.900;0,25;18/06/2026', '2026-06;5;1;']), 500],
  ['a fee report', feeReport(RUT, '2026-05', [{}, { state: 'ANULADA' }]), 400],
  ['a payroll book', bytesOf(payrollCsv([{ tax: 900, loan: 30 }, { tax: 0 }])), 300],
  ['a table of giros', bytesOf(girosText([['Abril 2026', 501, '20/07/2026', '$1.234']])), 300],
  ['a list of RUTs', bytesOf([`${RUT};Una`, '76900100-K;Otra']), 500],
  ['a bulk list', bytesOf(NAMES_LIST), 300],
  ['a gzip', gzipSync(SALES), 200],
  ['a ZIP', zipSync({ 'a.csv': SALES, 'b.csv': bytesOf(NAMES_LIST) }, { mtime: '2026-06-01' }), 500],
  ['an XLSX', await workbookOf({ a: tableOf('sales', [{}]) }), 150],
  ['a compact F29', compactF29Pdf(FILED), 150],
  ['a Carpeta', carpetaPdf(CARPETA), 100],
])('a mutation of %s gives a result or a worded refusal', async (_, bytes, numRuns) => {
  const property = fc.asyncProperty(edits, async (changes) => {
    for await (const leaf of await unpack('archivo', mutated(bytes, changes))) {
      const reading = leaf.ok ? await readFile(leaf.name, leaf.bytes) : leaf;
      const placement = reading.ok ? partsOf(reading, { period: '2026-05' }) : reading;
      const messages = [...(reading.ok ? reading.problems : []), ...(placement.ok ? [] : [placement])];
      for (const { message } of messages) expect(message).toMatch(/^(?!.*(undefined|NaN|\[object)).{10,}\.$/s);
      expect(numbersIn(reading).filter((value) => !Number.isFinite(value))).toEqual([]);
    }
  });
  await fc.assert(property, { seed: 20_261_225, numRuns });
});

it.each([
  bytesOf(NAMES_LIST),
  gzipSync(bytesOf(NAMES_LIST)),
  zipSync({ a: bytesOf(NAMES_LIST) }, { mtime: '2026-06-01' }),
])('a mutated bulk list gives rows or a worded refusal (%#)', async (bytes) => {
  const property = fc.asyncProperty(edits, async (changes) => {
    try {
      for await (const batch of readRegistry('lista', [mutated(bytes, changes)]))
        expect(numbersIn(batch)).not.toContain(Number.NaN);
    } catch (error) {
      expect(error).toBeInstanceOf(Unreadable);
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 300 });
});

it('reads a damaged row the same by the fast path and by the lenient one', async () => {
  const cited = { referenceType: 33, referenceFolio: 7, taxCode: 27, tax: 9 };
  const [header, before, row = '', after] = sales(cited, cited, cited);
  const outcome = async (line: Uint8Array, lead: string) => {
    const bytes = Buffer.concat([
      Buffer.from(`Extra;${header}\n${lead};${before}\n${lead};`),
      line,
      Buffer.from(`\n${lead};${after}\n`),
    ]);
    return (await readFile(SALES_NAME, bytes)).ok
      ? read(bytes).then((reading) => [rowsOf(reading), reading.problems])
      : 'refused';
  };
  const property = fc.asyncProperty(edits, async (changes) => {
    const line = mutated(bytesOf(row), changes.slice(0, 2));
    // A quoted cell sends its row to the lenient reader.
    expect(await outcome(line, 'x')).toEqual(await outcome(line, '"x"'));
  });
  await fc.assert(property, { seed: 7, numRuns: 1000 });
});
