import { quoted } from '../problems.ts';

/** Why one cell cannot be read. It follows the cell's text in a message: `no es un número`. */
export class CellFault {
  readonly reason: string;

  constructor(reason: string) {
    this.reason = reason;
  }

  about(heading: string, cell: string): string {
    return cell === '' ? `Falta el dato de «${heading}».` : `En «${heading}», ${quoted(cell)} ${this.reason}.`;
  }
}

const NOT_A_NUMBER = new CellFault('no es un número');
const LOST_DIGITS = new CellFault('perdió dígitos al pasar por Excel: usa el archivo original del SII');
const NOT_WHOLE = new CellFault('tiene decimales, y debe ser un número entero');
const TOO_LONG = new CellFault('tiene demasiados dígitos');
const NOBODYS_AMOUNT = new CellFault('es un monto que ningún contribuyente tiene');

export const isBlank = (cell: string): boolean => cell === '' || /^(\$?\s*[-\u2010-\u2015\u2212]+|null)$/i.test(cell);

/** Without the `="0042"` or `'0042` that keep a spreadsheet from making a number of it. */
export const unguarded = (cell: string): string => cell.replace(/^="(.*)"$|^'(.*)$/, '$1$2');

/** A RUT from its cell and, where the table has one, that of its check digit. A program may have made decimals of both. */
export const writtenRut = (cell: string, checkDigit = ''): string =>
  [cell, checkDigit]
    .map((part) => unguarded(part).replace(/^(\d+)[.,]0$/, '$1'))
    .filter(Boolean)
    .join('-');

function unsigned(cell: string): { digits: string; sign: number } {
  const bare = unguarded(cell)
    .normalize('NFKC')
    .replace(/CLP|CL(?=\$)|\$|\p{Cf}|\.-$/giu, '')
    .trim();
  const negative = /^[-\u2010-\u2015\u2212](.*)$|^\((.*)\)$|^(.*)-$/.exec(bare);
  const digits = negative ? (negative[1] ?? negative[2] ?? negative[3] ?? '') : bare.replace(/^\+/, '');
  return { digits: digits.trim(), sign: negative ? -1 : 1 };
}

const GROUPED = /^([1-9]\d{0,2}([., '’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;
const UNGROUPED = /^(\d+)()(?:[.,](\d+))?$/;

function withSign(sign: number, value: number): number | CellFault {
  if (value >= 1e15) return TOO_LONG;
  return Number.isInteger(value) ? sign * value || 0 : NOT_WHOLE;
}

/** Pesos have no decimals, so `27.000` and `27,000` are both twenty-seven thousand. Blank is 0. */
export function readWhole(cell: string): number | CellFault {
  if (/^\d{1,15}$/.test(cell)) return Number(cell);
  if (isBlank(cell)) return 0;
  const { digits, sign } = unsigned(cell);
  const scientific = /^(\d+)(?:[.,](\d+))?e\+?(\d+)$/i.exec(digits);
  if (scientific)
    return (scientific[2] ?? '').length < Number(scientific[3])
      ? LOST_DIGITS
      : withSign(sign, Number(digits.replace(',', '.')));
  const match = GROUPED.exec(digits) ?? UNGROUPED.exec(digits);
  if (!match) return NOT_A_NUMBER;
  if (/[1-9]/.test(match[3] ?? '')) return NOT_WHOLE;
  return withSign(sign, Number(match[1]?.replace(/\D/g, '')));
}

/** Ten million million pesos: several times what Chile's largest taxpayer sells in a month. Sums of such stay exact. */
const MOST_PESOS = 1e13;
/** Or years of such files would lose pesos when added. */
export const MOST_PESOS_IN_A_FILE = 10 * MOST_PESOS;

export function readPesos(cell: string): number | CellFault {
  const pesos = readWhole(cell);
  return typeof pesos === 'number' && Math.abs(pesos) >= MOST_PESOS ? NOBODYS_AMOUNT : pesos;
}

/** To the nearest peso, as a spreadsheet shows what its formulas leave with decimals. */
export function readRounded(cell: string): number | CellFault {
  const pesos = readPesos(cell);
  if (pesos !== NOT_WHOLE) return pesos;
  const { digits, sign } = unsigned(cell);
  const [, whole, , decimals] = GROUPED.exec(digits) ?? UNGROUPED.exec(digits) ?? [];
  return whole ? readPesos(String(sign * Math.round(Number(`${whole.replace(/\D/g, '')}.${decimals}`)))) : pesos;
}

/** A rate: `0.25`, `1,60` or `0,125 %`. */
export function readDecimal(cell: string): number | CellFault {
  const digits = unguarded(cell).normalize('NFKC').replace(/%$/, '').trim();
  return /^(\d{1,12}([.,]\d+)?(e[+-]0?\d)?|[.,]\d+)$/i.test(digits) ? Number(digits.replace(',', '.')) : NOT_A_NUMBER;
}
