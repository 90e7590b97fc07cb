import { formatInteger } from '../../lib/domain/pesos.ts';
import { formatRut } from '../../lib/domain/rut.ts';
import type { PdfText } from './pdf-writer.ts';

// Invented, after other readers' descriptions of the compact F22. No real one has been seen.

export interface PrintedF22 {
  rut: string;
  taxYear: number;
  codes: Record<string, number>;
}

const FOOT = { 85: 0, 86: 0, 87: 0, 90: 1, 39: 1, 91: 1 };
const COLUMNS = [
  { code: 27, label: 53, amount: 293 },
  { code: 306, label: 330, amount: 570 },
];

export const ACCOUNT_NUMBER = '99887766';

export function f22Texts({ rut, taxYear, codes }: PrintedF22, top = 30): PdfText[] {
  const at = (x: number, y: number, text: string, alignRight = false) => ({ x, y: top + y, text, alignRight });
  const body = Object.entries({ ...codes, 315: `24/04/${taxYear}`, 903: 123_456, 8811: 'CLP' }).filter(
    ([code]) => !(code in FOOT),
  );
  const boxes = body.flatMap(([code, value], index) => {
    const { label, amount, code: x } = COLUMNS[index % 2];
    const y = 110 + 22 * Math.floor(index / 2);
    return [
      at(label, y, 'Glosa según el artículo 14 letra D) N° 3'),
      // Every third label wraps onto the code's line, and is fused with it.
      at(x, y + 9, index % 3 === 2 ? `${code}de la LIR, según Ley 21.210` : code),
      at(amount, y + 9, typeof value === 'number' ? formatInteger(value) : value, true),
    ];
  });
  const footY = 130 + 11 * body.length;
  const foot = Object.entries(FOOT).flatMap(([code, side], index) => {
    const [x, y] = [27 + 280 * side, footY + 14 * (1 + (index % 3))];
    const value = codes[code] ? [at(x + 230, y, formatInteger(codes[code]), true)] : [];
    return [at(x, y, side ? 'Impuesto o reajuste del art. 72' : 'Saldo a favor'), at(x + 140, y, code), ...value];
  });
  return [
    at(27, 0, 'SERVICIO DE IMPUESTOS INTERNOS FORM. 22'),
    at(250, 0, `AÑO TRIBUTARIO ${taxYear}`),
    at(450, 0, '07 N° 312345678'),
    at(230, 12, 'IMPUESTOS ANUALES A LA RENTA'),
    at(27, 30, '03 ROL UNICO TRIBUTARIO'),
    at(27, 40, formatRut(rut)),
    at(27, 55, '06 Calle'),
    at(306, 55, '09 Teléfono'),
    at(27, 65, '1410 Avenida Inventada'),
    at(570, 65, '912345678', true),
    at(27, 85, '55'),
    at(53, 85, 'Correo electrónico'),
    ...boxes,
    at(27, footY, 'REMANENTE DE CREDITO'),
    at(307, footY, 'IMPUESTO A PAGAR'),
    ...foot,
    at(27, footY + 70, '306'),
    at(60, footY + 70, 'Número de cuenta'),
    at(257, footY + 70, ACCOUNT_NUMBER, true),
  ];
}
