import { formatPeriod, formatPeriodRuns, periodRange, periodYear, toPeriod } from '../../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { joined } from '../../../engine/evidence.ts';
import type { Flag } from '../../../engine/finding.ts';
import { missingData, NOT_APPLICABLE, resultOf } from '../../../engine/rule.ts';
import { formatShare, paragraph, subtraction } from '../../../engine/wording.ts';
import { hitEvidence } from '../../../facts/documents/evidence.ts';
import { findHits } from '../../../facts/documents/hits.ts';
import { taxedPart } from '../../../facts/exempt-share.ts';
import { codeEvidence, declaredCredit } from '../../../facts/filings.ts';
import { lacksOf, monthly, type RecordsRule } from '../../../facts/scopes.ts';
import { precedesActivity } from '../../../forms/f29/due.ts';
import { sums } from '../../../forms/f29/lines.ts';
import { above } from '../../../rounding.ts';

export const commonUseCredit: RecordsRule = {
  id: 'common-use-credit',
  title: 'IVA de uso común sin proporcionar',
  class: 'contingent',
  area: 'credito-fiscal',
  description:
    'El IVA de uso común que usa el F29 supera la proporción de las ventas afectas y de exportación sobre todas ' +
    'las ventas, acumuladas desde el primer mes del año con ventas de ambas clases.',
  forClient: 'Se descontó más IVA del que corresponde por compras que también sirven a sus ventas sin IVA.',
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
    const share = month.exemptShare;
    if (!share) return missingData([{ input: 'sales', period }]);
    const lacks = periodRange(
      share.startsMidway ? toPeriod(periodYear(period), 1) : (share.periods[0] ?? period),
      period,
    )
      .filter((each) => !precedesActivity(each, facts.profile))
      .flatMap((each) => lacksOf(each, ['sales'], facts));
    if (share.startsMidway) return missingData(lacks);
    const [allowed, taxedSales] = [taxedPart(commonUseVat, share), share.ownSales - share.exemptSales];
    const claimed = Math.min(commonUseVat, Math.max(0, declaredCredit(declared) - (credit - commonUseVat)));
    const amount = above(claimed - allowed, tolerance);
    if (amount === 0) return resultOf([], lacks);
    const invoices = findHits(books.purchases.sheets, (documents, row) => documents.commonUseVat[row] ?? 0);
    const finding: Flag = {
      period,
      amount,
      message: paragraph(
        `El F29 de ${formatPeriod(period)} usa ${formatPesos(claimed)} de IVA de uso común. Las ventas con derecho a`,
        `crédito son el ${formatShare(taxedSales, share.ownSales)} de las de ${formatPeriodRuns(share.periods)}`,
        `(${formatPesos(taxedSales)} de ${formatPesos(share.ownSales)}), así que de ${formatPesos(commonUseVat)}`,
        `corresponden ${formatPesos(allowed)}: ${subtraction(claimed, allowed)} de más.`,
        lacks.length > 0 && 'Faltan ventas de otros meses del año, que pueden cambiar la proporción.',
      ),
      facts: [claimed, allowed],
      evidence: joined(codeEvidence(declared, sums.credit), hitEvidence(invoices)),
      correction: { kind: 'credit', amount: commonUseVat - allowed },
    };
    return resultOf([finding], lacks);
  }),
};
