import { formatPeriod, type Period } from '../../../../../lib/domain/period.ts';
import type { Unit } from '../../../engine/form.ts';
import { quoted } from '../../../formats/problems.ts';
import { CellFault, isBlank } from '../../../formats/table/numbers.ts';
import { readCode, readCodeValue } from '../../../records/returns/codes.ts';
import { type F29Line, f29, lineOf } from '../lines.ts';
import { SURCHARGE_LINES } from './boxes.ts';

/** A thousand times the largest return that is plausible, and still exact when a form adds many up. */
const MOST = 1e14;

const EXPECTED: Record<Unit, { text: string; fits(value: number): boolean }> = {
  pesos: { text: 'un monto en pesos, sin decimales, como 210.000', fits: Number.isInteger },
  count: { text: 'una cantidad de documentos', fits: Number.isInteger },
  percent: { text: 'una tasa entre 0 y 100, como 0,125', fits: (value) => value <= 100 },
  volume: { text: 'una cantidad de metros cúbicos', fits: Number.isFinite },
  tick: { text: '1 para marcar la casilla, o 0', fits: (value) => value === 0 || value === 1 },
};

/** The variable part of the diesel tax is the only term that the form takes below 0. */
const MAY_BE_NEGATIVE = [f29.offRoadDieselVariable, f29.hauliersDieselVariable];

const named = ({ code, label }: F29Line) => `El código ${code} (${label})`;

function whyNotTyped(line: F29Line, period: Period): string | null {
  if (SURCHARGE_LINES.includes(line)) return `${named(line)} lo calcula el SII cuando se declara fuera de plazo.`;
  if (line.since && period < line.since) return `${named(line)} existe desde el F29 de ${formatPeriod(line.since)}.`;
  if (!line.terms) return null;
  const terms = [...line.terms.adds, ...(line.terms.subtracts ?? [])];
  const listed = `${terms.slice(0, 5).join(', ')}${terms.length > 5 ? '…' : ''}`;
  return `${named(line)} es un total, y se calcula solo. Escribe los códigos de los que sale: ${listed}${terms.length > 5 ? '' : '.'}`;
}

function readValue(line: F29Line, given: string | number): number | string {
  const text = String(given).trim();
  const { text: expected, fits } = EXPECTED[line.unit];
  if (isBlank(text)) return `${named(line)} quedó vacío. Si no corresponde, escribe 0.`;
  const value = typeof given === 'number' ? given : readCodeValue(String(line.code), text);
  if (value instanceof CellFault || !fits(value) || Math.abs(value) > MOST)
    return `${named(line)} lleva ${expected}, y ${quoted(text)} no lo es.`;
  return value < 0 && !MAY_BE_NEGATIVE.includes(line) ? `${named(line)} no puede ser negativo.` : value;
}

/** Values as people type them, by code. Null withdraws one. */
export function readTypedValues(
  entries: Iterable<readonly [code: string, value: string | number | null]>,
  period: Period,
): { ok: true; values: Map<string, number | null> } | { ok: false; message: string } {
  const values = new Map<string, number | null>();
  for (const [name, given] of entries) {
    const line = lineOf(readCode(name.trim()) ?? '');
    if (!line) return { ok: false, message: `${quoted(name)} no es un código del F29 que Sereno conozca.` };
    const code = String(line.code);
    const value = whyNotTyped(line, period) ?? (given === null ? null : readValue(line, given));
    if (typeof value === 'string') return { ok: false, message: value };
    if (values.has(code) && values.get(code) !== value)
      return { ok: false, message: `${named(line)} viene dos veces, con valores distintos.` };
    values.set(code, value);
  }
  return { ok: true, values };
}
