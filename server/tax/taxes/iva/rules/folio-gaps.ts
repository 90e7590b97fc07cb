import type { Evidence } from '../../../../../lib/contracts/finding.ts';
import { documentTypeName } from '../../../../../lib/domain/document-types.ts';
import { formatCount } from '../../../../../lib/domain/pesos.ts';
import type { Flag } from '../../../engine/finding.ts';
import { mix } from '../../../engine/hashing.ts';
import { CLEAR, flagged, type Verdict } from '../../../engine/rule.ts';
import { enumerate } from '../../../engine/wording.ts';
import type { Month } from '../../../facts/month.ts';
import { formatMonths, monthly, type RecordsRule } from '../../../facts/scopes.ts';
import { sum } from '../../../rounding.ts';

/** The types whose folios are the taxpayer's own. A buyer numbers a factura de compra, and an agent a liquidación. */
const OWN_TYPES = [30, 32, 33, 34, 55, 56, 60, 61, 101, 104, 106, 110, 111, 112];
/** Above any month's place in the range, so that a folio and its month sort as one number. */
const MONTH_SPAN = 4096;
const SHOWN = 3;

/** The folios absent between two documents, and the month of the second. */
interface Gap {
  month: Month;
  from: number;
  to: number;
}

/** Every folio of a type with its month's place, in order. */
function foliosOf(type: number, months: readonly Month[]): Float64Array {
  const count = sum(months, ({ books }) => books.sales.batches.find((totals) => totals.type === type)?.count ?? 0);
  const keys = new Float64Array(count);
  let filled = 0;
  months.forEach((month, place) => {
    for (const { documents } of count > 0 ? month.books.sales.sheets : [])
      for (let row = 0; row < documents.count; row++) {
        if (documents.type[row] !== type) continue;
        // A note on a factura de compra is the buyer's too.
        if (documents.referenceType[row] === 46 || documents.referenceType[row] === 45) continue;
        keys[filled++] = (documents.folio[row] ?? 0) * MONTH_SPAN + place;
      }
  });
  const found = keys.subarray(0, filled);
  // A register is nearly always in order already.
  return found.every((key, at) => at === 0 || key >= (found[at - 1] ?? 0)) ? found : found.sort();
}

/** The gaps with no incomplete month between their two ends. */
function gapsOf(type: number, months: readonly Month[]): Gap[] {
  let incomplete = 0;
  const stretches = months.map(({ sales }) => (sales ? incomplete : -++incomplete));
  const keys = foliosOf(type, months);
  const gaps: Gap[] = [];
  for (let index = 1; index < keys.length; index++) {
    const before = keys[index - 1] ?? 0;
    const after = keys[index] ?? 0;
    const last = Math.floor(before / MONTH_SPAN);
    const next = Math.floor(after / MONTH_SPAN);
    if (next - last <= 1) continue;
    const place = after - next * MONTH_SPAN;
    const month = months[place];
    if (month?.sales && stretches[place] === stretches[before - last * MONTH_SPAN])
      gaps.push({ month, from: last + 1, to: next - 1 });
  }
  return gaps;
}

const describe = ({ from, to }: Gap): string => (from === to ? `folio ${from}` : `folios ${from} a ${to}`);

const evidenceOf = (gap: Gap): Evidence => ({
  kind: 'note',
  file: gap.month.books.sales.sheets[0]?.origin.name ?? '',
  line: null,
  period: gap.month.period,
  text: `Sin documento: ${describe(gap)}`,
});

function verdictOn(type: number, gaps: readonly Gap[]): Verdict {
  const months = new Set(gaps.map(({ month }) => month));
  const absent = sum(gaps, ({ from, to }) => to - from + 1);
  const shown = gaps.slice(0, SHOWN).map(describe);
  if (gaps.length > SHOWN) shown.push(`${formatCount(gaps.length - SHOWN, 'salto')} más`);
  const finding: Flag = {
    period: null,
    subject: String(type),
    amount: 0,
    message:
      `La numeración de ${documentTypeName(type).toLowerCase()} se salta ${formatCount(absent, 'folio')} en las ` +
      `ventas de ${formatMonths([...months])}: ${enumerate(shown)}.`,
    facts: [gaps.length, absent, sum(gaps, ({ from }) => mix(type, from))],
    evidence: { count: gaps.length, slice: (from, to) => gaps.slice(from, to).map(evidenceOf) },
  };
  return { ...flagged(finding), periods: [...months].map(({ period }) => period) };
}

export const folioGaps: RecordsRule = {
  id: 'folio-gaps',
  title: 'Saltos en los folios de venta',
  class: 'signal',
  area: 'patrones',
  description: 'Faltan folios en la numeración de un tipo de documento emitido, dentro de un mes o entre meses.',
  forClient: 'Faltan números en la serie de los documentos de venta que emitió.',
  basis: 'Código Tributario art. 97 N°10, solo si un documento no se emitió o no se envió',
  innocentCauses: ['Un rango de folios venció o se anuló.', 'Cada sucursal usa su propio rango.'],
  nextStep: 'Revisa en sii.cl si esos folios se anularon o vencieron, y anula los que no se usaron.',
  gravity: 0.03,
  check: (facts) => [
    ...monthly(['sales'], () => CLEAR)(facts),
    ...OWN_TYPES.flatMap((type) => {
      const gaps = gapsOf(type, facts.months);
      return gaps.length > 0 ? verdictOn(type, gaps) : [];
    }),
  ],
};
