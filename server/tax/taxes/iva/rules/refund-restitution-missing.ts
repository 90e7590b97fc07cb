import { formatPeriod } from '../../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { joined } from '../../../engine/evidence.ts';
import { valueIn } from '../../../engine/form.ts';
import { CLEAR, flagged, missingData, NOT_APPLICABLE } from '../../../engine/rule.ts';
import { taxedPart } from '../../../facts/exempt-share.ts';
import type { Facts } from '../../../facts/facts.ts';
import { codeEvidence } from '../../../facts/filings.ts';
import type { Month } from '../../../facts/month.ts';
import { LEAST_TOLERANCE } from '../../../facts/registered.ts';
import { lacksOf, monthly, type RecordsRule } from '../../../facts/scopes.ts';
import { f29, sums } from '../../../forms/f29/lines.ts';
import { vatRateOf } from '../../../parameters/parameters.ts';
import { above, percentOf } from '../../../rounding.ts';

const refundIn = ({ declared }: Month): number =>
  declared ? valueIn(declared, f29.fixedAssetRefund) + valueIn(declared, f29.fixedAssetSetOff) : 0;

/** The last refund before a month, while the IVA paid since has not returned it. */
function pendingRefund(month: Month, { months }: Facts): { refund: Month; left: number } | null {
  let [refund, left]: [Month | null, number] = [null, 0];
  for (const earlier of months.filter(({ period }) => period < month.period)) {
    const { declared } = earlier;
    if (declared) left = Math.max(0, left - valueIn(declared, sums.vatSettled)) + refundIn(earlier);
    if (refundIn(earlier) > 0) refund = earlier;
  }
  return refund && left > 0 ? { refund, left } : null;
}

export const refundRestitutionMissing: RecordsRule = {
  id: 'refund-restitution-missing',
  title: 'Devolución de activo fijo sin restituir',
  class: 'signal',
  area: 'debito-fiscal',
  description:
    'Tras una devolución del art. 27 bis (códigos 594 o 592), y mientras el IVA pagado no la haya restituido, un mes ' +
    'tiene ventas exentas y no declara el código 518.',
  forClient: 'Recuperó por anticipado el IVA de un activo fijo, y sus ventas sin IVA obligan a devolver una parte.',
  basis: 'DL 825 art. 27 bis',
  innocentCauses: ['La devolución ya se restituyó, o se calculó con esa misma proporción de ventas exentas.'],
  nextStep: 'Revisa la resolución de la devolución y, si corresponde, declara la restitución en el código 518.',
  gravity: 0.1,
  check: monthly(['declared'], (month, facts) => {
    const { period, declared, sales, parameters } = month;
    const pending = pendingRefund(month, facts);
    if (!pending?.refund.declared) return NOT_APPLICABLE;
    if (!sales) return missingData(lacksOf(period, ['sales'], facts));
    const { refund, left } = pending;
    const [expected, taxed] = [
      refund.exemptShare ? taxedPart(sales.ownSales, refund.exemptShare) : sales.ownSales,
      sales.ownSales - sales.exemptSales,
    ];
    const rate = vatRateOf(period, parameters);
    const amount = above(percentOf(expected - taxed, rate), LEAST_TOLERANCE);
    if (amount === 0 || valueIn(declared, f29.exemptRestitution) > 0) return CLEAR;
    return flagged({
      period,
      amount,
      message:
        `Quedan ${formatPesos(left)} por restituir de la devolución de ${formatPeriod(refund.period)}, y ` +
        `${formatPeriod(period)} tiene ${formatPesos(sales.exemptSales)} de ventas exentas sin código 518. Con la ` +
        `proporción de entonces, son ${rate}% × (${formatPesos(expected)} − ${formatPesos(taxed)}) = ${formatPesos(amount)}.`,
      facts: [expected, taxed],
      evidence: joined(
        codeEvidence(declared, f29.exemptRestitution),
        codeEvidence(pending.refund.declared, f29.fixedAssetRefund, f29.fixedAssetSetOff),
      ),
    });
  }),
};
