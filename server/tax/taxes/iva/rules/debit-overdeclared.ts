import { formatPeriod } from '../../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { bookEvidence, codeEvidence, joined } from '../../../engine/evidence/evidence.ts';
import { debitLines, declaredDebit, declaresReceipts } from '../../../engine/facts/filings.ts';
import { debitDifference } from '../../../engine/facts/timing.ts';
import { CLEAR, flagged, missingData, type RecordsRule } from '../../../engine/rules/rule.ts';
import { monthly } from '../../../engine/rules/scopes.ts';
import { afterTiming, subtraction } from '../../../engine/rules/wording.ts';

export const debitOverdeclared: RecordsRule = {
  id: 'debit-overdeclared',
  title: 'Débito fiscal declarado de más',
  class: 'signal',
  area: 'debito-fiscal',
  description: 'El F29 declara más débito que el registro de ventas con su resumen: puede haber IVA pagado en exceso.',
  basis: 'DL 825 art. 20; Código Tributario art. 126',
  innocentCauses: ['Hay documentos en papel que no están en el registro.'],
  nextStep: 'Busca los documentos que explican la diferencia; si no existen, rectifica y pide la devolución.',
  gravity: 0.02,
  check: monthly(['sales', 'declared'], (month) => {
    const { period, sales, declared, books } = month;
    const amount = -debitDifference(month);
    const uncompared = amount > 0 || (!sales.receiptsSeen && declaresReceipts(declared));
    if (!books.sales.summary && uncompared) return missingData([{ input: 'sales-summary', period }]);
    if (amount <= 0) return CLEAR;
    const inReturn = declaredDebit(declared, true);
    return flagged({
      period,
      amount,
      message:
        `El F29 de ${formatPeriod(period)} declara ${formatPesos(inReturn)} de débito y el registro de ventas suma ` +
        `${formatPesos(sales.registeredDebit)}${afterTiming(sales.registeredDebit, sales.debit)}: ` +
        `${subtraction(inReturn, sales.debit)} que podrían haberse pagado de más.`,
      facts: [amount],
      evidence: joined(codeEvidence(declared, debitLines(true)), bookEvidence(books.sales)),
    });
  }),
};
