import { formatPeriod, formatPeriodRuns, periodRange, periodYear, toPeriod } from '../../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { findHits } from '../../../engine/documents/hits.ts';
import { codeEvidence, hitEvidence, joined } from '../../../engine/evidence/evidence.ts';
import { taxedShareOf } from '../../../engine/facts/common-use.ts';
import { declaredCredit } from '../../../engine/facts/filings.ts';
import { precedesActivity } from '../../../engine/facts/month.ts';
import { lacksOf } from '../../../engine/rules/inputs.ts';
import { type Draft, missingData, NOT_APPLICABLE, type RecordsRule, resultOf } from '../../../engine/rules/rule.ts';
import { monthly } from '../../../engine/rules/scopes.ts';
import { formatShare, paragraph, subtraction } from '../../../engine/rules/wording.ts';
import { sums } from '../../../forms/f29/lines.ts';
import { above } from '../../../rounding.ts';

export const commonUseCredit: RecordsRule = {
  id: 'common-use-credit',
  title: 'IVA de uso común sin proporcionar',
  class: 'contingent',
  area: 'credito-fiscal',
  description:
    'El IVA de uso común que usa el F29 supera la proporción de las ventas afectas y de exportación sobre todas ' +
    'las ventas, acumuladas desde enero.',
  basis: 'DL 825 arts. 23 N°2 y 23 N°3; DS 55 art. 43',
  innocentCauses: [
    'Las ventas exentas son exportaciones, que conservan su crédito.',
    'Las compras son atribuibles solo a las ventas afectas.',
  ],
  nextStep: 'Recalcula la proporcionalidad acumulada del año y rectifica el crédito usado de más.',
  check: monthly(['purchases', 'declared'], (month, facts) => {
    const { period, purchases, declared, books } = month;
    const { commonUseVat, credit, tolerance } = purchases;
    if (commonUseVat <= 0) return NOT_APPLICABLE;
    if (!month.sales) return missingData([{ input: 'sales', period }]);
    const share = taxedShareOf(month, facts.months);
    if (!share) return NOT_APPLICABLE;
    const lacks = periodRange(toPeriod(periodYear(period), 1), period)
      .filter((each) => !precedesActivity(each, facts.profile))
      .flatMap((each) => lacksOf(each, ['sales'], facts));
    const claimed = Math.min(commonUseVat, Math.max(0, declaredCredit(declared) - (credit - commonUseVat)));
    const amount = above(claimed - share.allowed, tolerance);
    if (amount === 0) return resultOf([], lacks);
    const invoices = findHits(
      books.purchases.sheets,
      ({ documents }) =>
        (row) =>
          documents.commonUseVat[row] ?? 0,
    );
    const finding: Draft = {
      period,
      amount,
      message: paragraph(
        `El F29 de ${formatPeriod(period)} usa ${formatPesos(claimed)} de IVA de uso común. Las ventas con derecho a`,
        `crédito son el ${formatShare(share.salesWithCredit, share.netSales)} de las de ${formatPeriodRuns(share.periods)}`,
        `(${formatPesos(share.salesWithCredit)} de ${formatPesos(share.netSales)}), así que de ${formatPesos(commonUseVat)}`,
        `corresponden ${formatPesos(share.allowed)}: ${subtraction(claimed, share.allowed)} de más.`,
        lacks.length > 0 && 'Faltan ventas de otros meses del año, que pueden cambiar la proporción.',
      ),
      facts: [claimed, share.allowed],
      evidence: joined(codeEvidence(declared, sums.credit), hitEvidence(invoices)),
      correction: { kind: 'common-use', amount: share.beyond },
    };
    return resultOf([finding], lacks);
  }),
};
