import { documentTypeName } from '../../../../lib/domain/document-types.ts';
import { formatPeriod } from '../../../../lib/domain/period.ts';
import { formatCount } from '../../../../lib/domain/pesos.ts';
import { mix } from '../checking/hashing.ts';
import { CLEAR, type Draft, flagged, type RecordsRule } from '../checking/rule.ts';
import { monthly } from '../checking/scopes.ts';
import type { Month } from '../facts/month.ts';
import { sum } from '../rounding.ts';

/** The types whose folios are the taxpayer's own. A buyer numbers a factura de compra, and an agent a liquidación. */
const OWN_TYPES = [30, 32, 33, 34, 55, 56, 60, 61, 101, 104, 106, 110, 111, 112];
/** Above any month's place in the range, so that a folio and its month sort as one number. */
const MONTH_SPAN = 4096;

interface Gap {
  type: number;
  from: number;
  to: number;
}

/** Every folio of a type with its month's place, in order. */
function foliosOf(type: number, months: readonly Month[]): Float64Array {
  const count = sum(months, ({ books }) => books.sales.byType.find((totals) => totals.type === type)?.count ?? 0);
  const keys = new Float64Array(count);
  let filled = 0;
  let ordered = true;
  months.forEach((month, place) => {
    for (const { documents } of count > 0 ? month.books.sales.sheets : [])
      for (let row = 0; row < documents.count; row++) {
        if (documents.type[row] !== type) continue;
        // A note on a factura de compra is the buyer's too.
        if (documents.referenceType[row] === 46 || documents.referenceType[row] === 45) continue;
        const key = (documents.folio[row] ?? 0) * MONTH_SPAN + place;
        ordered &&= filled === 0 || key >= (keys[filled - 1] ?? 0);
        keys[filled++] = key;
      }
  });
  return ordered ? keys.subarray(0, filled) : keys.subarray(0, filled).sort();
}

/** Each month's gaps: those that end at one of its folios, with no incomplete month between the two ends. */
function gapsByMonth(months: readonly Month[]): Gap[][] {
  const gaps = months.map((): Gap[] => []);
  let incomplete = 0;
  const stretches = months.map(({ sales }) => (sales ? incomplete : -++incomplete));
  for (const type of OWN_TYPES) {
    const keys = foliosOf(type, months);
    for (let index = 1; index < keys.length; index++) {
      const [before, after] = [keys[index - 1] ?? 0, keys[index] ?? 0];
      const [last, next] = [Math.floor(before / MONTH_SPAN), Math.floor(after / MONTH_SPAN)];
      if (next - last <= 1) continue;
      const place = after - next * MONTH_SPAN;
      const stretch = stretches[place] ?? -1;
      if (stretch >= 0 && stretch === stretches[before - last * MONTH_SPAN])
        gaps[place]?.push({ type, from: last + 1, to: next - 1 });
    }
  }
  return gaps;
}

const describe = ({ type, from, to }: Gap): string =>
  `${documentTypeName(type).toLowerCase()}, ${from === to ? `folio ${from}` : `folios ${from} a ${to}`}`;

function findingOf({ period, books }: Month, gaps: readonly Gap[]): Draft {
  const absent = sum(gaps, ({ from, to }) => to - from + 1);
  const file = books.sales.sheets[0]?.origin.name ?? '';
  const shown = gaps.slice(0, 3).map(describe).join('; ');
  return {
    period,
    amount: 0,
    message:
      `La numeración de las ventas de ${formatPeriod(period)} se salta ${formatCount(absent, 'folio')}: ${shown}` +
      `${gaps.length > 3 ? `; y ${formatCount(gaps.length - 3, 'salto')} más` : ''}.`,
    facts: [gaps.length, absent, sum(gaps, ({ type, from }) => mix(type, from))],
    evidence: {
      count: gaps.length,
      slice: (from, to) =>
        gaps.slice(from, to).map((gap) => ({ kind: 'note', file, line: null, period, text: `Falta ${describe(gap)}` })),
    },
  };
}

export const folioGaps: RecordsRule = {
  id: 'folio-gaps',
  title: 'Saltos en los folios de venta',
  class: 'signal',
  area: 'patrones',
  description: 'Faltan folios en la numeración de un tipo de documento emitido, dentro de un mes o entre meses.',
  basis: 'Código Tributario art. 97 N°10, solo si un documento no se emitió o no se envió',
  innocentCauses: ['Un rango de folios venció o se anuló.', 'Cada sucursal usa su propio rango.'],
  nextStep: 'Revisa en sii.cl si esos folios se anularon o vencieron, y anula los que no se usaron.',
  gravity: 0.03,
  check(facts) {
    const gaps = gapsByMonth(facts.months);
    return monthly(['sales'], (month) => {
      const own = gaps[facts.months.indexOf(month)] ?? [];
      return own.length > 0 ? flagged(findingOf(month, own)) : CLEAR;
    })(facts);
  },
};
