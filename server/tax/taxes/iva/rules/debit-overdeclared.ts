import { formatPeriod } from '../../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { joined } from '../../../engine/evidence.ts';
import { CLEAR, flagged, lackIf, missingData, NOT_APPLICABLE, type Result } from '../../../engine/rule.ts';
import { afterTiming, subtraction } from '../../../engine/wording.ts';
import { bookEvidence } from '../../../facts/documents/evidence.ts';
import { codeEvidence, declaredDebit } from '../../../facts/filings.ts';
import { eachMonth, lacksOf, type MonthWith, meets, type ReviewRule } from '../../../facts/scopes.ts';
import { sums } from '../../../forms/f29/lines.ts';
import { above } from '../../../rounding.ts';
import { adjustmentsFor } from '../replay/corrections.ts';

/** `notDeducted` is the IVA of late credit notes that the return rightly left out. */
function check({ period, sales, declared, books }: MonthWith<'sales' | 'declared'>, notDeducted: number): Result {
  const inReturn = declaredDebit(declared, true);
  const accounted = Math.max(0, sales.othersVat) + notDeducted;
  const amount = above(inReturn - sales.debit - accounted, sales.tolerance);
  if (amount === 0) return CLEAR;
  return flagged({
    period,
    amount,
    message:
      `El F29 de ${formatPeriod(period)} declara ${formatPesos(inReturn)} de débito y el registro de ventas suma ` +
      `${formatPesos(sales.registeredDebit)}${afterTiming(sales.registeredDebit, sales.debit)}` +
      `${accounted > 0 ? `, más ${formatPesos(accounted)} de IVA de terceros o de notas fuera de plazo` : ''}: ` +
      `${subtraction(inReturn, sales.debit + accounted)} que podrían haberse pagado de más.`,
    facts: [amount],
    evidence: joined(codeEvidence(declared, sums.debit), bookEvidence(books.sales)),
  });
}

export const debitOverdeclared: ReviewRule = {
  id: 'debit-overdeclared',
  title: 'Débito fiscal declarado de más',
  class: 'signal',
  area: 'debito-fiscal',
  description: 'El F29 declara más débito que el registro de ventas con su resumen: puede haber IVA pagado en exceso.',
  forClient: 'Se declaró más IVA que el de sus ventas registradas, por lo que podría haber pagado de más.',
  basis: 'DL 825 art. 20; Código Tributario art. 126',
  innocentCauses: ['Hay documentos en papel que no están en el registro.'],
  nextStep: 'Busca los documentos que explican la diferencia; si no existen, rectifica y pide la devolución.',
  gravity: 0.02,
  review(facts, { setAside }) {
    const unusedIn = adjustmentsFor(setAside, 'contingent');
    return eachMonth(facts, (month) => {
      if (month.exemptFromFiling) return NOT_APPLICABLE;
      const summary = lackIf(!month.books.sales.summary, 'sales-summary', month);
      if (summary.length === 0 && meets(month, ['sales', 'declared']))
        return check(month, unusedIn(month.period).debitRaised);
      if (summary.length === 0 && month.f29 === 'missing') return NOT_APPLICABLE;
      return missingData([...summary, ...lacksOf(month.period, ['sales', 'declared'], facts)]);
    });
  },
};
