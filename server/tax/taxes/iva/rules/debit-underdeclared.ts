import { documentTypeName } from '../../../../../lib/domain/document-types.ts';
import { formatPeriod } from '../../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { joined } from '../../../engine/evidence.ts';
import { CLEAR, flagged } from '../../../engine/rule.ts';
import { afterTiming, enumerate, paragraph, subtraction } from '../../../engine/wording.ts';
import { bookEvidence, hitEvidence } from '../../../facts/documents/evidence.ts';
import { counterpartyOf, documentOf, soleMatch } from '../../../facts/documents/hits.ts';
import { formContextOf } from '../../../facts/facts.ts';
import { codeEvidence, debitLines, declaredDebit, declaresReceipts } from '../../../facts/filings.ts';
import { monthly, type RecordsRule } from '../../../facts/scopes.ts';
import { debitDifference } from '../../../facts/timing.ts';
import { type LineGap, lineGaps } from '../../../forms/f29/line-gaps.ts';

function wordGap({ line, registered, declared, types }: LineGap): string {
  const documents = enumerate(types.map((type) => `${documentTypeName(type).toLowerCase()} (tipo ${type})`));
  const inRegister = types.length > 0 ? `suma ${formatPesos(registered)} en ${documents}` : 'no trae esos documentos';
  return `El código ${line.code} dice ${formatPesos(declared)} y el registro ${inRegister}.`;
}

export const debitUnderdeclared: RecordsRule = {
  id: 'debit-underdeclared',
  title: 'Débito fiscal declarado de menos',
  class: 'determined',
  area: 'debito-fiscal',
  description:
    'El débito del registro de ventas supera al declarado en el F29, y la diferencia no se declaró al mes ' +
    'siguiente. Es contingente si el mes tiene liquidaciones-factura o IVA de terceros.',
  forClient: 'Se declaró menos IVA que el de las ventas registradas en el SII.',
  basis: 'DL 825 arts. 20 y 59; Código Tributario art. 97 N°11',
  innocentCauses: ['Existe una rectificatoria que aún no se ha cargado.', 'Parte del IVA registrado es de terceros.'],
  nextStep:
    'Identifica los documentos omitidos y rectifica el F29 antes de que el SII lo notifique: la multa es menor.',
  check: monthly(['sales', 'declared'], (month, facts) => {
    const { period, sales, declared } = month;
    const amount = debitDifference(month);
    if (amount <= 0) return CLEAR;
    const inReturn = declaredDebit(declared, sales.receiptsSeen);
    const gaps = lineGaps(debitLines(sales.receiptsSeen), 1, declared, sales.batches, formContextOf(month, facts));
    const sole = soleMatch(month.books.sales.sheets, amount, sales.tolerance);
    return flagged({
      period,
      class: sales.hasThirdParties ? 'contingent' : 'determined',
      amount,
      message: paragraph(
        `El registro de ventas de ${formatPeriod(period)} suma ${formatPesos(sales.registeredDebit)} de débito` +
          `${afterTiming(sales.registeredDebit, sales.debit)} y el F29 declara ${formatPesos(inReturn)}:`,
        `${subtraction(sales.debit, inReturn)} sin declarar.`,
        sole && `Coincide con el IVA de la ${documentOf(sole)}, de ${counterpartyOf(sole)}.`,
        ...gaps.filter(({ short }) => short > sales.tolerance).map(wordGap),
        !sales.receiptsSeen && declaresReceipts(declared) && 'Ambas cifras excluyen las boletas: falta el resumen.',
        sales.hasThirdParties && 'El mes tiene liquidaciones-factura o IVA de terceros, que podría no ser propio.',
      ),
      facts: [amount],
      evidence: joined(
        codeEvidence(declared, debitLines(sales.receiptsSeen)),
        hitEvidence(sole ? [sole] : [], () => 'Su IVA es igual a la diferencia'),
        bookEvidence(month.books.sales),
      ),
      correction: { kind: 'difference', excuses: { debitGap: amount } },
    });
  }),
};
