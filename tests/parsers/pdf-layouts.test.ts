import { describe, expect, it } from 'vitest';
import { f29Texts } from '../support/f29-pdf.ts';
import { type PdfText, writePdf } from '../support/pdf-writer.ts';
import { RUT, read, returnsOf } from './reading.ts';

describe('the band above the totals of a late F29', () => {
  const codes = { 502: 500_000, 538: 500_000, 89: 500_000, 595: 500_000, 547: 500_000, 91: 500_000, 93: 65_000 };
  const LABELS = {
    931: 'Monto Interés',
    932: 'Monto Multa',
    60: '% Condonación',
    922: 'Número de Resolución',
    915: 'Fecha Condonación',
  };

  async function readWith(values: Record<string, string>, waived: number, offset: number, wraps = false) {
    const filed = {
      rut: RUT,
      period: '2026-05',
      folio: 81,
      filedOn: '2026-09-02',
      codes: { ...codes, 795: waived, 94: 565_000 - waived },
    };
    const form = f29Texts(filed);
    const totalsAt = form.find(({ text }) => text.includes('PLAZO LEGAL')).y;
    const band = [931, 932, 60, 922, 915].flatMap((code, at): PdfText[] => {
      const x = 39 + 112 * at;
      const label = wraps ? LABELS[code].split(/ (?=\S+$)/) : [LABELS[code]];
      return [
        { x, y: totalsAt, text: String(code) },
        ...label.map((text, line) => ({ x: x + 22, y: totalsAt + 9 * line, text })),
        ...(values[code] ? [{ x: x + offset, y: totalsAt + 20, text: values[code] }] : []),
      ];
    });
    const lowered = form.map((text) => (text.y >= totalsAt ? { ...text, y: text.y + 34 } : text));
    const [only] = returnsOf(await read(writePdf([[...lowered, ...band]]), 'f29.pdf'));
    return only;
  }

  it.each([
    [0, false],
    [45, false],
    [65, true],
  ])('is read with its values %d points in, and labels that wrap: %s', async (offset, wraps) => {
    const values = { 931: '15.000', 932: '50.000', 60: '70', 922: '532', 915: '30/09/2026' };
    const filed = await readWith(values, 45_500, offset, wraps);
    expect(filed.doubt).toBeNull();
    expect(filed.codes).toEqual({ ...codes, 931: 15_000, 932: 50_000, 60: 70, 795: 45_500, 94: 519_500 });
  });

  it('may lack some values, or all', async () => {
    expect(await readWith({ 932: '65.000' }, 0, 45)).toMatchObject({ doubt: null, codes: { 932: 65_000 } });
    expect((await readWith({}, 0, 45)).codes).toEqual({ ...codes, 795: 0, 94: 565_000 });
  });
});

describe.each(['middle', 'top'])('a Carpeta with each label at the %s of its row', (align) => {
  async function readRows(...rows: [label: string[], value: string[]][]) {
    let y = 130;
    const table = rows.flatMap((sides) => {
      const height = Math.max(...sides.map(({ length }) => length));
      const top = y;
      y += height * 10 + 4;
      return sides.flatMap((lines, side) =>
        lines.map((text, at) => ({
          x: side ? 200 : 39,
          y: top + 10 * (at + (align === 'top' ? 0 : (height - lines.length) / 2)),
          text,
        })),
      );
    });
    const head = [
      'CARPETA TRIBUTARIA ELECTRÓNICA',
      'Nombre del emisor: VIÑA ÑIRRE LIMITADA',
      `RUT del emisor: ${RUT}`,
      'Datos del Contribuyente',
    ];
    const page = [
      ...head.map((text, at) => ({ x: 39, y: 50 + 20 * at, text })),
      ...table,
      { x: 39, y: y + 10, text: 'Representante(s) Legal(es)' },
    ];
    return read(writePdf([page]), 'carpeta.pdf');
  }

  it('gives the whole of each value to its own label', async () => {
    const reading = await readRows(
      [['Fecha de Inicio de', 'Actividades:'], ['01-03-2019']],
      [
        ['Actividades Económicas:'],
        ['110200 ELABORACIÓN DE VINOS Y OTRAS', 'ACTIVIDADES ECONOMICAS', '012111 CULTIVO DE UVA', '461001 CORRETAJE'],
      ],
      [['Sucursales:'], []],
      [
        ['Observaciones', 'tributarias:'],
        [
          'No registra la declaración de mayo.',
          'Domicilio sin acreditar ante la oficina de',
          'Talca.',
          'INCONCURRENTE',
        ],
      ],
      [['Término de giro:'], ['31-10-2026']],
    );
    expect(reading.profile).toEqual({
      name: 'VIÑA ÑIRRE LIMITADA',
      startOfActivities: '2019-03-01',
      endOfActivities: '2026-10-31',
      activityType: 'ELABORACIÓN DE VINOS Y OTRAS ACTIVIDADES ECONOMICAS',
    });
    expect(reading.content.annotations.map(({ title }) => title)).toEqual([
      'No registra la declaración de mayo.',
      'Domicilio sin acreditar ante la oficina de Talca.',
      'INCONCURRENTE',
    ]);
  });

  it.each([
    [['No tiene observaciones.'], 0],
    [['Una.', 'Otra.'], 2],
    [['Una.', 'Otra.', 'Y otra.'], 3],
  ])('counts the observations in %j, and takes no activity from a neighbour', async (observations, count) => {
    const reading = await readRows(
      [['Actividades Económicas:'], []],
      [['Categoría tributaria:'], ['Primera']],
      [['Observaciones tributarias:'], observations],
    );
    expect(reading.content.annotations).toHaveLength(count);
    expect(reading.profile).toEqual({ name: 'VIÑA ÑIRRE LIMITADA' });
  });
});
