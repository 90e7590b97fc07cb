import { formatPeriod } from '../../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { bookEvidence, codeEvidence, joined } from '../../../engine/evidence/evidence.ts';
import { debitLines, declaredDebit, declaresReceipts } from '../../../engine/facts/filings.ts';
import { debitDifference } from '../../../engine/facts/timing.ts';
import { CLEAR, flagged, type RecordsRule } from '../../../engine/rules/rule.ts';
import { monthly } from '../../../engine/rules/scopes.ts';
import { afterTiming, paragraph, subtraction } from '../../../engine/rules/wording.ts';

export const debitUnderdeclared: RecordsRule = {
  id: 'debit-underdeclared',
  title: 'Débito fiscal declarado de menos',
  class: 'determined',
  area: 'debito-fiscal',
  description:
    'El débito del registro de ventas supera al declarado en el F29, y la diferencia no se declaró al mes ' +
    'siguiente. Es contingente si el mes tiene liquidaciones-factura o IVA de terceros.',
  basis: 'DL 825 arts. 20 y 59; Código Tributario art. 97 N°11',
  innocentCauses: ['Existe una rectificatoria que aún no se ha cargado.', 'Parte del IVA registrado es de terceros.'],
  nextStep:
    'Identifica los documentos omitidos y rectifica el F29 antes de que el SII lo notifique: la multa es menor.',
  check: monthly(['sales', 'declared'], (month) => {
    const { period, sales, declared } = month;
    const amount = debitDifference(month);
    if (amount <= 0) return CLEAR;
    const inReturn = declaredDebit(declared, sales.receiptsSeen);
    const matchesReceipts = !declaresReceipts(declared) && Math.abs(amount - sales.receiptsDebit) <= sales.tolerance;
    return flagged({
      period,
      class: sales.hasThirdParties ? 'contingent' : 'determined',
      amount,
      message: paragraph(
        `El registro de ventas de ${formatPeriod(period)} suma ${formatPesos(sales.registeredDebit)} de débito` +
          `${afterTiming(sales.registeredDebit, sales.debit)} y el F29 declara ${formatPesos(inReturn)}:`,
        `${subtraction(sales.debit, inReturn)} sin declarar.`,
        matchesReceipts && 'La diferencia coincide con el IVA de las boletas y comprobantes de pago del mes.',
        !sales.receiptsSeen && declaresReceipts(declared) && 'Ambas cifras excluyen las boletas: falta el resumen.',
        sales.hasThirdParties && 'El mes tiene liquidaciones-factura o IVA de terceros, que podría no ser propio.',
      ),
      facts: [amount],
      evidence: joined(codeEvidence(declared, debitLines(sales.receiptsSeen)), bookEvidence(month.books.sales)),
      correction: { kind: 'difference', excuses: { debitGap: amount } },
    });
  }),
};
