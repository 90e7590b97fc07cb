import { formatPeriod, formatPeriodRuns } from '../../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { CLEAR, flagged, NOT_APPLICABLE } from '../../../engine/rule.ts';
import { formatShare, subtraction } from '../../../engine/wording.ts';
import { codeEvidence, declaredCredit } from '../../../facts/filings.ts';
import { monthly, type RecordsRule } from '../../../facts/scopes.ts';
import { sums } from '../../../forms/f29/lines.ts';
import { above } from '../../../rounding.ts';
import { creditBeyondShare, exemptCreditOf } from '../exempt-credit.ts';

export const exemptShareCredit: RecordsRule = {
  id: 'exempt-share-credit',
  title: 'Crédito completo con ventas exentas',
  class: 'contingent',
  area: 'credito-fiscal',
  description:
    'Más de la mitad de las ventas son exentas, y el F29 usa crédito sin que ninguna compra del año sea de uso común ' +
    'o sin derecho a crédito. Desde el 10% de ventas exentas es una señal, y solo para ella cuenta la parte exenta de ' +
    'una factura afecta. Un mes con ventas de una sola clase, o sin ventas, se mide por los últimos doce.',
  forClient: 'Se descontó todo el IVA de las compras, aunque buena parte de sus ventas no lleva IVA.',
  basis: 'DL 825 arts. 23 N°2 y 23 N°3; DS 55 art. 43',
  innocentCauses: [
    'Todas las compras sirven solo a las ventas afectas.',
    'Es un arrendador que rebaja el avalúo fiscal (DL 825 art. 17).',
  ],
  nextStep: 'Clasifica las compras según las ventas a las que sirven, y proporciona el IVA de las que sirven a ambas.',
  check: monthly(['sales', 'purchases', 'declared'], (month, facts) => {
    const { period, declared, purchases } = month;
    const claimed = declaredCredit(declared);
    const doubted = claimed > 0 && exemptCreditOf(month, facts);
    if (!doubted) return claimed > 0 && month.exemptShare?.exemptSales ? CLEAR : NOT_APPLICABLE;
    const { share } = doubted;
    const beyond = creditBeyondShare(month, facts);
    const allowed = Math.max(0, purchases.credit) - beyond;
    const amount = above(claimed - allowed, purchases.tolerance);
    if (amount === 0) return CLEAR;
    return flagged({
      period,
      class: doubted.class,
      amount,
      message:
        `El ${formatShare(share.exemptSales, share.ownSales)} de las ventas de ${formatPeriodRuns(share.periods)} es exento ` +
        `(${formatPesos(share.exemptSales)} de ${formatPesos(share.ownSales)}), y el F29 de ${formatPeriod(period)} usa ` +
        `${formatPesos(claimed)} de crédito. Si las compras sirven a todas las ventas, corresponden ` +
        `${formatPesos(allowed)}: ${subtraction(claimed, allowed)} de más.`,
      facts: [claimed, amount],
      evidence: codeEvidence(declared, sums.credit),
      correction: { kind: 'unsorted-credit', amount: beyond },
    });
  }),
};
