import { formatPeriod } from '../../../lib/domain/period.ts';
import type { BlankForm } from '../engine/draft.ts';
import type { Line, Unit } from '../engine/form.ts';
import { quoted } from '../formats/problems.ts';
import { CellFault, isBlank } from '../formats/table/numbers.ts';
import { readCode, readCodeValue } from '../records/returns/codes.ts';

/** A thousand times the largest return that is plausible, and still exact when a form adds many up. */
const MOST = 1e14;

const EXPECTED: Record<Unit, { text: string; fits(value: number): boolean }> = {
  pesos: { text: 'un monto en pesos, sin decimales, como 210.000', fits: Number.isInteger },
  count: { text: 'una cantidad de documentos', fits: Number.isInteger },
  percent: { text: 'una tasa entre 0 y 100, como 0,125', fits: (value) => value <= 100 },
  volume: { text: 'una cantidad de metros cúbicos', fits: Number.isFinite },
  tick: { text: '1 para marcar la casilla, o 0', fits: (value) => value === 0 || value === 1 },
};

const named = ({ code, label }: Line) => `El código ${code} (${label})`;

function whyNotTyped(line: Line, { lines, name }: BlankForm): string | null {
  if (!lines.some(({ code, count }) => code === line.code || count === line.code))
    return line.since
      ? `${named(line)} existe desde el ${name} de ${formatPeriod(line.since)}.`
      : `${named(line)} lo calcula el SII cuando se declara fuera de plazo.`;
  if (!line.terms) return null;
  const terms = [...line.terms.adds, ...(line.terms.subtracts ?? [])];
  const listed = `${terms.slice(0, 5).join(', ')}${terms.length > 5 ? '…' : ''}`;
  return `${named(line)} es un total, y se calcula solo. Escribe los códigos de los que sale: ${listed}${terms.length > 5 ? '' : '.'}`;
}

function readValue(line: Line, given: string | number, { signed }: BlankForm): number | string {
  const text = String(given).trim();
  const { text: expected, fits } = EXPECTED[line.unit];
  if (isBlank(text)) return `${named(line)} quedó vacío. Si no corresponde, escribe 0.`;
  const value = typeof given === 'number' ? given : readCodeValue(String(line.code), text);
  if (value instanceof CellFault || !fits(value) || Math.abs(value) > MOST)
    return `${named(line)} lleva ${expected}, y ${quoted(text)} no lo es.`;
  return value < 0 && !signed.includes(line) ? `${named(line)} no puede ser negativo.` : value;
}

/** Values as people type them, by code. Null withdraws one. */
export function readTypedInto(
  blank: BlankForm,
  entries: Iterable<readonly [code: string, value: string | number | null]>,
): { ok: true; values: Map<string, number | null> } | { ok: false; message: string } {
  const values = new Map<string, number | null>();
  for (const [name, given] of entries) {
    const line = blank.lineOf(readCode(name.trim()) ?? '');
    if (!line) return { ok: false, message: `${quoted(name)} no es un código del ${blank.name} que Sereno conozca.` };
    const code = String(line.code);
    const value = whyNotTyped(line, blank) ?? (given === null ? null : readValue(line, given, blank));
    if (typeof value === 'string') return { ok: false, message: value };
    if (values.has(code) && values.get(code) !== value)
      return { ok: false, message: `${named(line)} viene dos veces, con valores distintos.` };
    values.set(code, value);
  }
  return { ok: true, values };
}
