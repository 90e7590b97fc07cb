import { describe, expect, test } from 'vitest';
import { PURCHASES_NAME, read, registerOf, rowsOf } from './reading.ts';
import { furtherTax, purchases, sales } from './sii-rows.ts';

const quoted = (lines: string[]) => lines.map((line) => `"${line.replaceAll(';', '";"')}"`);

describe.each([
  ['as the SII writes it', (lines: string[]) => lines],
  ['with every cell in quotes', quoted],
])('%s', (_, saved) => {
  test('a sale keeps its category, commission, late IVA and kind of retention', async () => {
    const commission = { commissionNet: 2000, commissionExempt: 300, commissionVat: 380 };
    const lines = sales(
      { issuer: '-' },
      { use: 'Activo Fijo' },
      { use: 'Bienes Raíces' },
      { type: 43, use: '', issuer: '76900101-8', ...commission },
      { type: 61, lateVat: 5130 },
      { type: 46, retainedPart: 2160, taxCode: 32, tax: 2160, total: 29_970 },
      { type: 46, retained: 5130, total: 27_000 },
    );
    expect(rowsOf(await read(saved(lines)))).toMatchObject([
      { saleCategory: 1, settlementIssuer: 0, commissionVat: 0 },
      { saleCategory: 4 },
      { saleCategory: 3 },
      { saleCategory: 0, settlementIssuer: 76_900_101, ...commission },
      { settlementIssuer: 0, commissionVat: 0, vat: 5130, lateVat: 5130 },
      { lateVat: 0, retainedVat: 2160, partlyRetainedVat: 2160 },
      { retainedVat: 5130, partlyRetainedVat: 0 },
    ]);
  });

  test('a purchase keeps its fixed asset and each of its other taxes, wherever their rows are', async () => {
    const lines = purchases(
      { taxCode: 25, tax: 900, total: 33_430 },
      { type: 46, taxCode: 33, tax: 2160, total: 29_970 },
      { type: 46, taxCode: 15, tax: 5130, total: 27_000 },
      { type: 46, notRetained: 4050, total: 31_050 },
      { fixedAssetNet: 10_000, fixedAssetVat: 1900 },
      furtherTax({ folio: 100, taxCode: 271, tax: 400 }),
    );
    const reading = await read(saved(lines), PURCHASES_NAME);
    const { itemised, documents } = registerOf(reading);
    expect(itemised).toBe(true);
    expect(Object.values(documents.taxes).map((column) => [...column])).toEqual([
      [0, 0, 1, 2],
      [25, 271, 33, 15],
      [900, 400, 2160, 5130],
    ]);
    expect(rowsOf(reading)).toMatchObject([
      { otherTaxes: 1300, retainedVat: 0 },
      { otherTaxes: 0, retainedVat: 2160, partlyRetainedVat: 2160 },
      { retainedVat: 5130, partlyRetainedVat: 0 },
      { retainedVat: 1080, partlyRetainedVat: 1080 },
      { vat: 5130, fixedAssetNet: 10_000, fixedAssetVat: 1900, taxes: [] },
    ]);
  });
});

test('a book with no column for tax codes is not itemised', async () => {
  const book = ['Tipo;RUT cliente;Folio;Fecha;Neto;IVA;Total', '33;77900100-8;1;04/05/2026;1000;190;1190'];
  expect(registerOf(await read(book)).itemised).toBe(false);
});
