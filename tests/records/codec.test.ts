import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { documentAt, documentsFromRows } from '../../server/tax/records/rcv/document-rows.ts';
import { decodePart, packPart } from '../../server/tax/stored/part.ts';

const encodePart = (part) => packPart(part).data;

const register = (rows, book = 'purchases') =>
  ({
    kind: 'register',
    book,
    period: '2026-05',
    onlyType: null,
    unreadableRows: 0,
    itemised: true,
    documents: documentsFromRows(rows),
  }) as const;

const rowsOf = ({ documents }) => Array.from({ length: documents.count }, (_, row) => documentAt(documents, row));

const invoice = {
  type: 33,
  rut: '77100200-5',
  folio: 7,
  date: '2026-05-04',
  name: 'Viña Ñirre',
  net: 1000,
  vat: 190,
  total: 1190,
};

const amount = fc.oneof(
  fc.constantFrom(0, 255, 256, 65_535, 65_536, 2 ** 31, 2 ** 32 - 1, 2 ** 32, -1),
  fc.maxSafeInteger(),
);

const anyDocument = fc.record({
  line: fc.integer({ min: 1, max: 2 ** 32 - 1 }),
  type: fc.constantFrom(33, 61, 914),
  rut: fc.constantFrom('80001-5', '76900100-K', '100200300-3'),
  name: fc.string({ unit: 'grapheme' }).map((text) => `a${text}`),
  folio: fc.integer({ min: 0, max: 99_999_999_999 }),
  date: fc.constantFrom('2026-05-04', '1999-12-31'),
  receivedOn: fc.constantFrom(null, '2026-05-05'),
  net: amount,
  vat: amount,
  total: amount,
  retainedVat: amount,
  commissionVat: amount,
  taxes: fc.array(fc.record({ code: fc.constantFrom(0, 15, 271), amount }), { maxLength: 3 }),
  purchaseUse: fc.nat(7),
  referenceFolio: fc.constantFrom('', '4410-22-SE26'),
});

describe('the codec', () => {
  test('gives back any register, from memory at any offset', () => {
    fc.assert(
      fc.property(fc.array(anyDocument, { maxLength: 12 }), fc.nat(7), (rows, offset) => {
        const part = register(rows);
        const data = Buffer.concat([Buffer.alloc(offset), encodePart(part)]).subarray(offset);
        const decoded = decodePart(data);
        expect({ ...decoded, documents: rowsOf(decoded) }).toEqual({ ...part, documents: rowsOf(part) });
      }),
      { seed: 20_261_225, numRuns: 200 },
    );
  });

  test.each([
    {
      kind: 'summary',
      book: 'sales',
      period: '2026-05',
      unreadableRows: 1,
      rows: [{ line: 2, type: 39, count: 4, vat: 76 }],
    },
    {
      kind: 'filing',
      period: '2026-05',
      line: 2,
      returns: [{ folio: '81', filedOn: null, codes: { 115: 0.25 }, lines: { 115: 2 } }],
    },
    { kind: 'annotations', annotations: [{ date: null, title: 'Inconcurrente', text: 'Citación «12»' }] },
  ])('gives back a $kind', (part) => {
    expect(decodePart(encodePart(part))).toEqual(part);
  });

  test('reads what version 1 wrote', () => {
    const stored =
      'AYQBAABNjcFKw0AQhhOaeurRowcd0NMKMdooAaEU8QFEvIQetskkXbLdDZtdJYgP4a1PUHrtGxT6InrrU4jsWjUDP8z/zzczp77nvULFRA4JKCxZo1EBgamUFSRQG5XNaIMNEKhRMWmxKIzi83AIBKTg7WNbIyTCcE7ACIU0p1OOD/KlgSQkkEkjNCSR7biZiwaSNAXOBAIBcwMTkoK2J/6cMnos89YGl5FLshlm1R0rmf6nCsmZBAJFfOV8TrW7sV8R6NiL2Llnat0vqqWmvDMVdN59jwUqFBne7z/YfPLm+ye3K70IrPp9z9XRyPNWnx9fB+PF2dC32vV2PTfalKMf5nCzDJbBYOD5T2y7psfbd6YUdvvrbw==';
    const decoded = decodePart(Buffer.from(stored, 'base64'));
    expect(decoded.itemised).toBe(false);
    expect(rowsOf(decoded)).toEqual(
      rowsOf(register([invoice, { ...invoice, type: 61, folio: 12_345_678_901, referenceFolio: '7', vat: -5 }])),
    );
  });

  test('refuses a version that it does not know', () => {
    const data = encodePart(register([invoice]));
    data[0] = 99;
    expect(() => decodePart(data)).toThrow('formato 99');
  });
});

test('a packed part totals by supplier and type, with credit notes subtracting and placeholders left out', () => {
  const packed = packPart(
    register([
      invoice,
      { ...invoice, folio: 8, vat: 0, commonUseVat: 190 },
      { ...invoice, type: 61, net: 100, vat: 19, total: 119 },
      { ...invoice, rut: '55555555-5' },
    ]),
  );
  expect(packed).toMatchObject({ documents: 4, documentsByType: { 33: 3, 61: 1 }, net: 2900, vat: 361, total: 3451 });
  expect(packed.suppliers).toEqual({ rutBodies: [77_100_200, 77_100_200], types: [33, 61], vat: [380, -19] });
});
