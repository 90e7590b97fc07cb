import { expect, it } from 'vitest';
import { RUT, read } from './reading.ts';
import { SALES_SUMMARY } from './sii-rows.ts';

const NAME = 'RCV_RESUMEN_VENTA_76900101_202605.csv';
const PURCHASES_SUMMARY = [
  'Tipo Documento;Total Documentos;Monto Exento;Monto Neto;IVA Recuperable;IVA Uso Comun;IVA No Recuperable;Monto Total',
  'Factura Electrónica(33);3;10;1000;100;60;30;1200',
];

it('reads a sales summary, whose name has no check digit', async () => {
  expect(await read(SALES_SUMMARY, NAME)).toMatchObject({
    kind: 'sales-summary',
    rut: RUT,
    period: '2026-05',
    documents: 413,
    content: {
      book: 'sales',
      rows: [{ type: 33 }, { line: 3, type: 39, count: 410, net: 1_000_000, vat: 190_000 }, { type: 61 }],
    },
  });
});

it.each([
  ['REGISTRO', 'purchases'],
  ['PENDIENTE', 'purchases-pending'],
  ['RECLAMADO', 'purchases-claimed'],
  ['NO_INCLUIR', 'purchases-excluded'],
])('reads the summary of purchases in state %s', async (state, book) => {
  expect(await read(PURCHASES_SUMMARY, `RCV_RESUMEN_COMPRA_${state}_76900101_202605.csv`)).toMatchObject({
    kind: 'purchases-summary',
    rut: RUT,
    content: {
      book,
      rows: [{ count: 3, exempt: 10, net: 1000, vat: 100, commonUseVat: 60, nonRecoverableVat: 30, total: 1200 }],
    },
  });
});

it.each(['Total;413;0;1;1;1', ';413;0;1;1;1', 'Total general;;;;;1'])('skips the totals row %s', async (totals) => {
  expect(await read([...SALES_SUMMARY, totals], NAME)).toMatchObject({ documents: 413, problems: [] });
});

it.each(['Total del mes boletas;9;0;1;1;1', 'Exenta(34);1;x;0;0;1', 'Exenta(34);1', 'Factura(33);1;0;1;1;1'])(
  'is partial for the row %s',
  async (row) => {
    expect(await read([...SALES_SUMMARY, row], NAME)).toMatchObject({
      documents: 413,
      problems: [{ line: 5 }],
      content: { unreadableRows: 1 },
    });
  },
);
