import { formatPeriod } from '../../../../lib/domain/period.ts';
import { isCashBasis } from '../../../../lib/domain/taxpayer-profile.ts';
import type { Figure, Figures } from '../../engine/draft.ts';
import { type Line, type Terms, valueIn, workedOut } from '../../engine/form.ts';
import { paragraph } from '../../engine/wording.ts';
import { codeEvidence, type FiledReturn } from '../../facts/filings.ts';
import type { Month } from '../../facts/month.ts';
import { LEAST_TOLERANCE } from '../../facts/registered.ts';
import type { CorrectedForm } from '../../forms/f29/corrections/corrected-form.ts';
import { RECEIPT_LINES } from '../../forms/f29/draft/figures.ts';
import type { Situation, TaxDraft } from '../../forms/f29/draft/situation.ts';
import { f29, sums } from '../../forms/f29/lines.ts';
import { vatRateOf } from '../../parameters/parameters.ts';
import { scale, sum } from '../../rounding.ts';
import { ownFeeEvidence, withheldOf } from '../withholding/facts.ts';
import { loanIn } from '../withholding/loan.ts';
import { suspendsPpm } from './habits.ts';
import { rateChange } from './rate-change.ts';

const BASE = 'Las ventas propias del mes, netas y exentas, sin activo fijo ni lo vendido por cuenta de terceros.';

const paysOnAnotherLine = (filed: FiledReturn): boolean =>
  valueIn(filed, sums.anyPpm) > 0 && !valueIn(filed, f29.ppm) && !valueIn(filed, f29.ppmRate);

const netOf = (vat: number, { period, parameters }: Month): number => scale(vat, 100, vatRateOf(period, parameters));

function rateFigure(situation: Situation, base: number | null): Figure {
  const { facts, earlier, month, typed } = situation;
  const source = earlier.find((filed) => valueIn(filed, f29.ppmRate) > 0);
  const playsNoPart = typed[f29.ppmLoss.code]?.value || typed[f29.ppm.code];
  if (source) {
    const [value, evidence] = [valueIn(source, f29.ppmRate), () => codeEvidence(source, f29.ppmRate)];
    const change = playsNoPart ? null : rateChange(value, source.period, month.period, facts);
    if (!change)
      return { value, how: `La última tasa declarada, en el F29 de ${formatPeriod(source.period)}.`, evidence };
    const offers = [
      ...(change.rate ? [{ label: 'La que le correspondería', value: change.rate }] : []),
      { label: `Sigue la de ${formatPeriod(source.period)}`, value },
    ];
    return { value: null, asked: true, how: change.why, offers, evidence };
  }
  if (playsNoPart || (base === 0 && earlier.length > 0))
    return { value: 0, how: 'Este mes el PPM no depende de la tasa.' };
  const why =
    earlier.length > 0 ? 'Ningún F29 anterior trae una tasa de PPM.' : 'No hay un F29 anterior del que tomar la tasa.';
  return { value: null, asked: true, how: `${why} Si no paga PPM, escribe 0 o indícalo en su ficha.` };
}

/** Why the PPM on sales is left out, if it is. */
function whyNoPpm({ facts, recent: [last], typed }: Situation): string | null {
  if (typed[f29.ppmRate.code]?.value) return null;
  if (facts.profile.paysNoPpm) return 'Su ficha dice que no paga PPM.';
  if (facts.profile.category === 'second') return 'En segunda categoría el PPM va en el código 152.';
  return last && paysOnAnotherLine(last) ? 'Su último F29 declara el PPM en otra línea.' : null;
}

function baseFigure(fromSales: Figure, { facts, month, typed }: Situation, figures: Figures): Figure {
  if (fromSales.value === null) return fromSales;
  const unseen = RECEIPT_LINES.filter(({ code }) => figures.get(code)?.value === null && typed[code]?.value !== 0);
  if (unseen.length > 0) {
    const net = netOf(
      sum(unseen, ({ code }) => typed[code]?.value ?? 0),
      month,
    );
    const how = `${BASE} Sin el resumen de ventas, las boletas solo se estiman por el IVA que escribas, y las exentas no se ven.`;
    return { ...fromSales, value: fromSales.value + net, asked: true, how };
  }
  if (!isCashBasis(facts.profile.regime)) return { ...fromSales, how: BASE };
  return {
    ...fromSales,
    asked: true,
    how: 'En su régimen la base es lo percibido en el mes. Esto es lo facturado: confírmalo o corrígelo.',
  };
}

/** A correction that adds sales adds them to the base, up to the month's own sales. */
function correct(form: CorrectedForm): void {
  const { month, declared, corrected, add, moveTo, growthOf } = form;
  const rise = (what: Line | Terms) => valueIn(form, what) - valueIn(declared, what);
  const debit = rise(sums.debit) - rise(f29.otherSales) + rise(f29.otherCreditNotes);
  const room = (month.sales?.ownSales ?? 0) - valueIn(declared, f29.ppmBase);
  if (debit <= 0 || room <= 0 || corrected.profile.paysNoPpm || suspendsPpm(declared) || paysOnAnotherLine(declared))
    return;
  const rated = corrected.months.findLast(
    (each) => each.period <= month.period && each.declared?.codes[f29.ppmRate.code],
  );
  if (!rated?.declared) return;
  // Each document's IVA is rounded, so a sum that comes this close to the own sales is those.
  const fillsRoom = netOf(debit + (month.sales?.tolerance ?? 0), month) >= room;
  add(f29.ppmBase, fillsRoom ? room : netOf(debit, month));
  moveTo(f29.ppmRate, valueIn(rated.declared, f29.ppmRate));
  add(f29.ppm, Math.min(growthOf(f29.ppm), Math.max(0, workedOut(form, f29.ppm) - valueIn(form, f29.ppm))));
}

/** What the boletas issued leave to their own issuer, where the payer withheld nothing. */
function fillOwnFees(figures: Figures, { facts, month }: Situation): void {
  const { ownFees, withheldFlaws } = withheldOf(month);
  if (!ownFees) {
    const flaws = withheldFlaws['fees-issued'];
    const how = paragraph(...flaws, 'Sale del informe de boletas de honorarios emitidas.');
    if (flaws.length > 0 || facts.profile.category === 'second')
      figures.set(f29.ownFeesPpm.code, { value: null, asked: true, how });
    return;
  }
  const loan = loanIn(ownFees.report.receipts, 'ownWithheld', month.period);
  const evidence = () => ownFeeEvidence(month);
  const how =
    'Lo que sus boletas emitidas dejan de su cargo, sin las anuladas. Se declara en el mes del cobro: corrígelo si fue otro.';
  figures.set(f29.ownFeesPpm.code, { value: ownFees.due - loan, how, evidence });
  if (loan > 0)
    figures.set(f29.ownFeesLoan.code, { value: loan, how: 'El 3% adicional que traen esas boletas.', evidence });
}

export const ppmDraft: TaxDraft = {
  groups: [
    {
      lines: { adds: [f29.ppmBase.code] },
      toleranceIn: ({ declared, sales }) => (declared?.codes[f29.ppmBase.code] && sales?.tolerance) || null,
    },
    { lines: { adds: [f29.ownFeesPpm.code, f29.ownFeesLoan.code] }, toleranceIn: () => LEAST_TOLERANCE },
  ],
  /** Turns the month's own sales, which `figures` holds as the base, into the PPM's base and rate. */
  fill(figures, situation) {
    const { ppmBase, ppmRate } = f29;
    const how = whyNoPpm(situation);
    const fromSales = figures.get(ppmBase.code) ?? { value: null, asked: true, how: BASE };
    const base = how ? { value: 0, how } : baseFigure(fromSales, situation, figures);
    figures.set(ppmBase.code, base);
    figures.set(ppmRate.code, how ? base : rateFigure(situation, situation.typed[ppmBase.code]?.value ?? base.value));
    fillOwnFees(figures, situation);
  },
  correct,
  missing({ month: { period } }, { isBlank }) {
    const message = `Sube el informe de boletas de honorarios emitidas de ${formatPeriod(period)}, o escribe su PPM.`;
    return isBlank(f29.ownFeesPpm) ? [{ input: 'other', period, message }] : [];
  },
};
