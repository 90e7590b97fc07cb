import { formatPeriod, formatPeriodRuns, periodYear } from '../../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { CLEAR, flagged, NOT_APPLICABLE } from '../../../engine/rule.ts';
import { formatShare } from '../../../engine/wording.ts';
import { exemptPart } from '../../../facts/exempt-share.ts';
import { codeEvidence, declaredCredit } from '../../../facts/filings.ts';
import { monthly, type RecordsRule } from '../../../facts/scopes.ts';
import { sums } from '../../../forms/f29/lines.ts';
import { above } from '../../../rounding.ts';

const SIGNAL_PERCENT = 10;
const CONTINGENT_PERCENT = 50;

export const exemptShareCredit: RecordsRule = {
  id: 'exempt-share-credit',
  title: 'Crédito completo con ventas exentas',
  class: 'contingent',
  area: 'credito-fiscal',
  description:
    'Más de la mitad de las ventas son exentas, y el F29 usa crédito sin que ninguna compra del año sea de uso común ' +
    'o sin derecho a crédito. Desde el 10% de ventas exentas es una señal.',
  forClient: 'Se descontó todo el IVA de las compras, aunque la mayor parte de sus ventas no lleva IVA.',
  basis: 'DL 825 arts. 23 N°2 y 23 N°3; DS 55 art. 43',
  innocentCauses: ['Todas las compras sirven solo a las ventas afectas.'],
  nextStep: 'Clasifica las compras según las ventas a las que sirven, y proporciona el IVA de las que sirven a ambas.',
  check: monthly(
    ['sales', 'purchases', 'declared'],
    ({ period, declared, purchases, exemptShare: share }, { months }) => {
      const claimed = declaredCredit(declared);
      if (!share || share.exemptSales === 0 || claimed <= 0) return NOT_APPLICABLE;
      const sorted = months.some(
        (month) =>
          month.period <= period && periodYear(month.period) === periodYear(period) && month.purchases?.sortedByUse,
      );
      const amount = above(exemptPart(claimed, share), purchases.tolerance);
      if (sorted || amount === 0 || share.exemptSales * 100 < share.ownSales * SIGNAL_PERCENT) return CLEAR;
      const percent = formatShare(share.exemptSales, share.ownSales);
      return flagged({
        period,
        class: share.exemptSales * 100 > share.ownSales * CONTINGENT_PERCENT ? 'contingent' : 'signal',
        amount,
        message:
          `El ${percent} de las ventas de ${formatPeriodRuns(share.periods)} es exento (${formatPesos(share.exemptSales)} de ` +
          `${formatPesos(share.ownSales)}), y el F29 de ${formatPeriod(period)} usa ${formatPesos(claimed)} de crédito sin ` +
          `proporcionarlo. Si las compras sirven a todas las ventas, sobra ese ${percent}: ${formatPesos(amount)}.`,
        facts: [claimed, amount],
        evidence: codeEvidence(declared, sums.credit),
        correction: { kind: 'credit', amount },
      });
    },
  ),
};
