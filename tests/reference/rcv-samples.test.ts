import { existsSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { inspectionOf, shownOf } from '../../server/cli/inspection.ts';
import { linesOf, read } from '../parsers/reading.ts';

// RCV exports from the tests of cordada/lib-cl-sii-python (MIT), which are not copied into this project.
const SAMPLES = new URL('../../../shared/samples/cl-sii/', import.meta.url);

it.skipIf(!existsSync(SAMPLES)).each([
  ['RCV-compra-registro-rz_leading_trailing_whitespace.csv', 'purchases', 2, 267_525, 50_830, []],
  ['RCV-compra-pendiente-rz_leading_trailing_whitespace.csv', 'purchases-pending', 2, 96_249, 18_287, []],
  ['RCV-compra-reclamado.csv', 'purchases-claimed', 3, 288_948, 54_900, [5, 6]],
  ['RCV-venta-rz_leading_trailing_whitespace.csv', 'sales', 2, 3_959_778, 752_357, []],
  ['RCV-venta-extra-empty-impuestos-rows.csv', 'sales', 5, 36_639_198, 14_756_342, []],
])('%s gives its figures, under its own name or another', async (file, book, documents, net, vat, lines) => {
  for (const name of [file, 'descarga.csv']) {
    const reading = await read(readFileSync(new URL(file, SAMPLES)), name);
    const inspection = inspectionOf(reading, await shownOf(reading, false), false);
    expect(inspection).toMatchObject({ book, documents, totals: { net, vat } });
    expect(linesOf(reading)).toEqual(lines);
  }
});
