import { formatPeriod, periodMonth } from '../../../../lib/domain/period.ts';
import { isCashBasis } from '../../../../lib/domain/taxpayer-profile.ts';
import type { Figure, Figures } from '../../engine/draft.ts';
import { valueIn } from '../../engine/form.ts';
import { codeEvidence } from '../../facts/filings.ts';
import type { Situation, TaxDraft } from '../../forms/f29/draft/situation.ts';
import { f29, sums } from '../../forms/f29/lines.ts';

const APRIL = 4;

const BASE = 'Las ventas propias del mes, netas y exentas, sin activo fijo ni lo vendido por cuenta de terceros.';

function rateFigure({ earlier, month, typed }: Situation, base: number | null): Figure {
  const source = earlier.find((filed) => valueIn(filed, f29.ppmRate) > 0);
  if (source) {
    const renewal =
      periodMonth(month.period) === APRIL ? ' En el régimen general, la tasa se recalcula desde abril.' : '';
    const how = `La última tasa declarada, en el F29 de ${formatPeriod(source.period)}.${renewal}`;
    return { value: valueIn(source, f29.ppmRate), how, evidence: () => codeEvidence(source, f29.ppmRate) };
  }
  const needsNone = typed[f29.ppmLoss.code]?.value || typed[f29.ppm.code] || (base === 0 && earlier.length > 0);
  if (needsNone) return { value: 0, how: 'Este mes el PPM no depende de la tasa.' };
  const why =
    earlier.length > 0 ? 'Ningún F29 anterior trae una tasa de PPM.' : 'No hay un F29 anterior del que tomar la tasa.';
  return { value: null, asked: true, how: `${why} Si no paga PPM, escribe 0 o indícalo en su ficha.` };
}

/** Why the PPM on sales is left out, if it is. */
function whyNoPpm({ facts, recent: [last], typed }: Situation): string | null {
  if (typed[f29.ppmRate.code]?.value) return null;
  if (facts.profile.paysNoPpm) return 'Su ficha dice que no paga PPM.';
  const paysOtherwise =
    last && valueIn(last, sums.anyPpm) > 0 && !valueIn(last, f29.ppm) && !valueIn(last, f29.ppmRate);
  return paysOtherwise ? 'Su último F29 declara el PPM en otra línea.' : null;
}

function baseFigure(fromSales: Figure, { facts, typed }: Situation, figures: Figures): Figure {
  if (fromSales.value === null) return fromSales;
  const lacksReceipts = [f29.receipts, f29.vouchers].some(
    ({ code }) => figures.get(code)?.value === null && typed[code]?.value !== 0,
  );
  if (lacksReceipts) return { value: null, asked: true, how: `${BASE} Sin el resumen de ventas faltan las boletas.` };
  if (!isCashBasis(facts.profile.regime) || fromSales.value === 0) return { ...fromSales, how: BASE };
  return {
    ...fromSales,
    asked: true,
    how: 'En su régimen la base es lo percibido en el mes. Esto es lo facturado: confírmalo o corrígelo.',
  };
}

/** Turns the month's own sales, which `figures` holds as the base, into the PPM's base and rate. */
function fill(figures: Figures, situation: Situation): void {
  const { ppmBase, ppmRate } = f29;
  const how = whyNoPpm(situation);
  const fromSales = figures.get(ppmBase.code) ?? { value: null, how: BASE };
  const base = how ? { value: 0, how } : baseFigure(fromSales, situation, figures);
  figures.set(ppmBase.code, base);
  figures.set(ppmRate.code, how ? base : rateFigure(situation, situation.typed[ppmBase.code]?.value ?? base.value));
}

export const ppmDraft: TaxDraft = { fill };
