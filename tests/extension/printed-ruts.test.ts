import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { CELL, GAP, GLUE, LINE } from '@/entrypoints/sii.content/joints';
import { labelNaming } from '@/entrypoints/sii.content/labels';
import { nameBeside } from '@/entrypoints/sii.content/printed-names';
import { printedRuts } from '@/entrypoints/sii.content/printed-ruts';
import { checkDigitOf, formatRut, rutFromBody } from '@/lib/domain/rut';

const find = (text: string, header = '') =>
  [...printedRuts(text, { labelAt: () => labelNaming(header), columnSplitsRuts: () => true })].filter(Boolean);
const rutsIn = (text: string, header?: string) => find(text, header).map(({ rut }) => rut);

/** Every decoy has a valid check digit, or it would prove nothing. */
const dv = checkDigitOf;

describe('a printed RUT', () => {
  it.each([
    '76900101-8',
    '76.900.101-8',
    '76,900,101-8',
    '76 900 101-8',
    '76900101 - 8',
    '76.900.101 -8',
    '0076900101-8',
    ...[...'\u2010\u2011\u2012\u2013\u2014\u2015\u2212'].map((dash) => `76.900.101${dash}8`),
    'R.U.T. 76900101-8',
    'R.U.T.:76900101-8',
    'RUT76900101-8',
    'RUT N° 76900101-8',
    'Rol Único Tributario: 76900101-8',
    'Cuenta RUT 76900101-8',
    'RUT 76900101 DV 8',
    'RUT: 76.900.101 8',
    '(76.900.101-8).',
    'Emitida por 76900101-8, el lunes',
    'Factura 76900101-8',
    'Código Azul SpA 76900101-8',
    'Total por pagar de 76.900.101-8: $1.500',
    '76900101-8 - Comercial Los Aromos',
    'RCV_COMPRA_76900101-8_202605.csv',
    `Folio 12${GLUE}76.900.101-8`,
    `76.900${GLUE}.101${GLUE}-${GLUE}8`,
    `76900101${GLUE}8`,
    `76900101${GAP}-${GAP}8`,
    `1${CELL}76900101${CELL}8${CELL}Aromos`,
    `76.900.101${CELL}-${CELL}8`,
    `$ 1.500${CELL}76900101-8${CELL}15%`,
  ])('is found in %j', (text) => expect(rutsIn(text)).toEqual(['76900101-8']));

  it.each([
    ['76.900.100-k', '76900100-K'],
    ['76900100K', '76900100-K'],
    ['09.000.001-2', '9000001-2'],
    ['80.001-5', '80001-5'],
    ['RUT 80001-5', '80001-5'],
    [`RUT 20260504-${dv(20260504)}`, rutFromBody(20260504)],
  ])('%s is %s', (text, rut) => expect(rutsIn(text)).toEqual([rut]));

  it.each([',', ', ', ';', '/', ' y ', ' - ', LINE])('is found on both sides of %j', (separator) => {
    expect(rutsIn(`76900101-8${separator}76.900.100-K`)).toEqual(['76900101-8', '76900100-K']);
  });

  it('is found once, wherever it falls in a long text', () => {
    const rut = fc.integer({ min: 70_000_000, max: 99_999_999 }).map(rutFromBody);
    fc.assert(
      fc.property(rut, fc.integer({ min: 7980, max: 8010 }), fc.boolean(), (expected, lead, dotted) => {
        const text = `${'x'.repeat(lead)} ${dotted ? formatRut(expected) : expected} y más`;
        expect(rutsIn(text)).toEqual([expected]);
      }),
      { seed: 5, numRuns: 500 },
    );
  });
});

describe('no RUT is seen', () => {
  it.each([
    '76.900.101-9',
    '769001018',
    'RUT 76900108',
    '769k00101-8',
    '00.000.000-0',
    '55555555-5 66.666.666-6 60.803.000-K',
    `100.200.300-${dv(200300)}`,
    `100.200.300-${dv(100200300)}`,
    '176900101-8',
    '1.076.900.101-8',
    '76900101-81',
    '76900101-8A',
    'A76900101-8',
    'OC-76900101-8',
    '2026-76900101-8',
    '76900101-8-22',
    '76900101-8/2026',
    '76900101-8,5',
    '76900101-8%',
    '76900101-8@correo.example',
    '$76.900.101-8',
    '$ 76.900.101 - 8',
    `$${GLUE}76.900.101-8`,
    `1.500.000 - ${dv(1_500_000)} cuotas`,
    'Folio 76900101-8',
    'Folio N° 76900101-8',
    'Factura electrónica N° 76900101-8',
    'N° 76900101-8',
    'Orden de compra: 76900101-8',
    'Cuenta corriente 76900101-8',
    'Teléfono de contacto: 76900101-8',
    `Fono:${CELL}76900101-8`,
    `Folio${LINE}76900101-8`,
    `+56 2 2345678-${dv(2345678)}`,
    `(2) 2345678-${dv(2345678)}`,
    `Rol de avalúo 12345-${dv(12345)}`,
    `202605-${dv(202605)}`,
    `20260504-${dv(20260504)}`,
    '76900101 8 documentos',
    `76900101${LINE}8`,
    `76900101${CELL}8 documentos`,
    '04-05-2026 2026-05-04 81-82 4410-22-SE26 22 395 1115',
  ])('in %j', (text) => expect(rutsIn(text)).toEqual([]));

  it.each(['Folio', 'Monto total', 'Teléfono cliente', 'N° de documento'])('under the header %s', (header) => {
    expect(rutsIn(`${LINE}76900101-8${CELL}76900101${CELL}8`, header)).toEqual([]);
  });

  it('in any run of bare digits or amounts', () => {
    const number = fc.integer({ min: 0, max: 9_999_999_999 });
    const printed = fc.oneof(
      number.map(String),
      number.map((amount) => `$${amount.toLocaleString('de')}`),
    );
    fc.assert(
      fc.property(fc.array(printed), (numbers) => rutsIn(numbers.join(' ')).length === 0),
      { seed: 5, numRuns: 2000 },
    );
  });
});

describe('the name beside a RUT', () => {
  const namesIn = (text: string) => find(text).map((printed) => nameBeside(text, printed));

  it.each([
    ['76.900.101-8 Comercial Los Aromos SpA', ['Comercial Los Aromos SpA']],
    ['76.900.101-8 - VIÑA ÑIRRE S.A.', ['VIÑA ÑIRRE S.A.']],
    ['Contribuyente: Frutas del Maule Ltda., RUT 76.900.101-8', ['Frutas del Maule Ltda.']],
    ['El proveedor Rosa Pérez Soto (RUT 76.900.101-8) emitió', ['Rosa Pérez Soto']],
    [`76900101-8${CELL}Aromos SpA${CELL}1.500`, ['Aromos SpA']],
    ['Aromos SpA (76900101-8), Peumo Ltda. (76900100-K)', ['Aromos SpA', 'Peumo Ltda.']],
    ['76900101-8 Aromos SpA, 76900100-K Peumo Ltda.', ['Aromos SpA', 'Peumo Ltda.']],
    ['RUT Contribuyente: 76.900.101-8 Cerrar Sesión', [null]],
    [`Factura Electrónica${CELL}76900101-8${CELL}Del Giro`, [null]],
    ['El RUT 76.900.101-8 no registra deuda', [null]],
  ])('%j', (text, names) => expect(namesIn(text)).toEqual(names));
});
