import { addMonths, formatPeriod, type Period } from '../../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { joined } from '../../../engine/evidence.ts';
import { CLEAR, flagged, missingData, NOT_APPLICABLE, type Result } from '../../../engine/rule.ts';
import { paragraph } from '../../../engine/wording.ts';
import { bookEvidence } from '../../../facts/documents/evidence.ts';
import { type Facts, hasTaxedOrExportSales, monthAt } from '../../../facts/facts.ts';
import { codeEvidence, declaredCredit } from '../../../facts/filings.ts';
import { lacksOf, type MonthWith, monthly, type ReviewRule } from '../../../facts/scopes.ts';
import { noPaymentDeadline } from '../../../forms/f29/due.ts';
import { sums } from '../../../forms/f29/lines.ts';
import { above } from '../../../rounding.ts';
import { balanceCredit } from '../credit-excess.ts';
import { creditBeyondShare } from '../exempt-credit.ts';
import { adjustmentsFor } from '../replay/corrections.ts';

function check(month: MonthWith<'purchases' | 'declared'>, unclaimed: number, facts: Facts): Result {
  const { period, purchases, declared } = month;
  const amount = above(unclaimed, purchases.tolerance);
  const isToCome = (later: Period) => monthAt(facts, later)?.notYetDue ?? facts.asOf <= noPaymentDeadline(later);
  const [next, last] = [addMonths(period, 1), addMonths(period, 2)];
  if (amount === 0 || isToCome(next)) return CLEAR;
  const lacks = (isToCome(last) ? [next] : [next, last]).flatMap((later) =>
    lacksOf(later, ['purchases', 'declared'], facts),
  );
  if (lacks.length > 0) return missingData(lacks);
  return flagged({
    period,
    amount,
    message: paragraph(
      `El registro de compras de ${formatPeriod(period)} da ${formatPesos(purchases.credit)} de crédito y el F29 usa`,
      `${formatPesos(declaredCredit(declared))}. Siguen sin usar ${formatPesos(amount)}:`,
      isToCome(last)
        ? `la última oportunidad es el F29 de ${formatPeriod(last)}.`
        : `su plazo terminó con el F29 de ${formatPeriod(last)}.`,
    ),
    facts: [amount],
    evidence: joined(codeEvidence(declared, sums.credit), bookEvidence(month.books.purchases)),
  });
}

export const creditUnclaimed: ReviewRule = {
  id: 'credit-unclaimed',
  title: 'Crédito fiscal sin usar',
  class: 'signal',
  area: 'credito-fiscal',
  description:
    'Hay crédito en el registro de compras que no se ha usado, y su plazo de dos meses venció o está por vencer.',
  forClient: 'Hay IVA de sus compras que no se ha descontado, y el plazo para hacerlo venció o está por vencer.',
  basis: 'DL 825 art. 24',
  innocentCauses: ['Las compras no son del giro y se excluyeron a propósito.'],
  nextStep: 'Si las compras son del giro, usa el crédito dentro del plazo o evalúa rectificar el F29 de origen.',
  gravity: 0.01,
  review(facts, { setAside }) {
    const unusedIn = adjustmentsFor(setAside, 'contingent');
    const balances = balanceCredit(facts.months, ({ period }) => unusedIn(period).creditLowered);
    const takesCredit = facts.months.some(hasTaxedOrExportSales);
    return monthly(['purchases', 'declared'], (month) =>
      takesCredit
        ? check(month, (balances.get(month)?.unclaimed ?? 0) - creditBeyondShare(month, facts), facts)
        : NOT_APPLICABLE,
    )(facts);
  },
};
