import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readProfile } from '../../lib/sii/profile.ts';
import { documentsOf, summaryOf } from '../../lib/sii/rcv-replies.ts';
import { replay } from '../../lib/sii/transcript.ts';

const SAMPLES = new URL('../../../shared/samples/mcp-sii/', import.meta.url);

const reply = (name: string) => ({ status: 200, text: readFileSync(new URL(name, SAMPLES), 'utf8') });

describe.skipIf(!existsSync(SAMPLES))('replies that another client recorded from the SII', () => {
  test('Mi SII', async () => {
    expect(await readProfile(replay([{ call: 'profile', ...reply('misii-home.html') }]), '11111111-1')).toEqual({
      name: 'EMPRESA DE PRUEBA S.A.',
      riskSubjectType: 'company',
      segment: 'medium',
      activityType: 'GLOSA DE PRUEBA',
      primaryOffice: 'SANTIAGO ORIENTE',
      startOfActivities: '2008-05-26',
      endOfActivities: null,
      day20: true,
      category: null,
      regime: 'pro-pyme',
    });
  });

  test('a sales summary', () => {
    const { lines } = summaryOf(reply('rcv-resumen-venta.json'));
    expect(
      lines.map(({ type, count, exempt, net, vat, hasDetail }) => [type, count, exempt, net, vat, hasDetail]),
    ).toEqual([
      [33, 393, 0, 100_000_000, 19_000_000, true],
      [34, 1, 1_000_000, 0, 0, true],
      [61, 20, 0, 10_000_000, 1_900_000, true],
      [110, 1, 1_000_000, 0, 0, true],
    ]);
  });

  test('a sales detail, with a wrong check digit kept as written', () => {
    expect(documentsOf(reply('rcv-detalle-venta.json'), 'sales', 110)).toMatchObject([
      {
        type: 110,
        rut: '88888888-5',
        folio: 900_000_000,
        date: '2026-07-30',
        exempt: 100_000,
        vat: 0,
        referenceFolio: '',
      },
    ]);
  });

  test('a purchases detail, whose rows name no type', () => {
    const sample = reply('rcv-detalle-compra.json');
    const documents = documentsOf(sample, 'purchases', 61);
    expect(documents.map(({ net, vat, total }) => [net, vat, total])).toEqual(
      JSON.parse(sample.text).data.map((row) => [row.detMntNeto, row.detMntIVA, row.detMntTotal]),
    );
    expect(documents[0]).toMatchObject({
      type: 61,
      rut: '66666666-1',
      name: 'PROVEEDOR EJEMPLO CUATRO SPA',
      date: '2026-06-23',
      receivedOn: '2026-06-23',
      vat: 190_000,
      retainedVat: 0,
      purchaseUse: 1,
      referenceType: 33,
      aggressiveIssuer: false,
    });
  });

  test('a period out of range is not an empty month', () => {
    const outOfRange = expect.objectContaining({ kind: 'out-of-range' });
    expect(() => summaryOf(reply('rcv-resumen-vacio.json'))).toThrow(outOfRange);
    expect(() => documentsOf(reply('rcv-detalle-vacio.json'), 'purchases', 33)).toThrow(outOfRange);
  });
});
