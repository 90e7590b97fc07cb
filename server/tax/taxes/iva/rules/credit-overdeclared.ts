import { isCreditNote } from '../../../../../lib/domain/document-types.ts';
import { formatPeriod } from '../../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { joined } from '../../../engine/evidence.ts';
import type { Flag } from '../../../engine/finding.ts';
import { CLEAR, lackIf, resultOf } from '../../../engine/rule.ts';
import { afterTiming, enumerate, paragraph, subtraction } from '../../../engine/wording.ts';
import { bookEvidence, hitEvidence } from '../../../facts/documents/evidence.ts';
import {
  amountOf,
  counterpartyOf,
  documentOf,
  type Hit,
  hitsOfType,
  isInvoice,
  soleMatch,
} from '../../../facts/documents/hits.ts';
import { codeEvidence, declaredCredit } from '../../../facts/filings.ts';
import { lacksOf, type MonthWith, monthly, type RecordsRule } from '../../../facts/scopes.ts';
import { creditNoteDifference } from '../../../facts/timing.ts';
import { sums } from '../../../forms/f29/lines.ts';
import { creditBalancesOf, excessMayBeLawful, monthsLackingHistory, purchasesPredateReturn } from '../credit-excess.ts';

type Filed = MonthWith<'purchases' | 'declared'>;

/** The documents, if any, whose IVA the excess equals: all of a kind, or one of them. */
function likelyCause(month: Filed, excess: number): { text: string; hits: Hit[] } | null {
  const { books, purchases } = month;
  const [claimed, pending] = [hitsOfType(books.claimed.sheets, isInvoice), hitsOfType(books.pending.sheets, isInvoice)];
  const notes = creditNoteDifference(month) > 0 ? hitsOfType(books.purchases.sheets, isCreditNote) : [];
  const suspects = [
    { text: 'facturas reclamadas, que no dan derecho a crédito', hits: claimed },
    { text: 'facturas pendientes de acuse de recibo, que aún no dan crédito', hits: pending },
    { text: 'facturas reclamadas y pendientes, que no dan crédito', hits: [...claimed, ...pending] },
    { text: 'notas de crédito recibidas, que no se descontaron', hits: notes },
  ];
  const equals = (amount: number) => Math.abs(amount - excess) <= purchases.tolerance;
  const singly = suspects.map(({ text, hits }) => ({ text, hits: hits.filter(({ amount }) => equals(amount)) }));
  const sole = soleMatch(books.purchases.sheets, excess, purchases.tolerance);
  const twice = sole
    ? [{ text: `la ${documentOf(sole)}, de ${counterpartyOf(sole)}, que pudo sumarse dos veces`, hits: [sole] }]
    : [];
  return [...suspects, ...singly, ...twice].find(({ hits }) => hits.length > 0 && equals(amountOf(hits))) ?? null;
}

export const creditOverdeclared: RecordsRule = {
  id: 'credit-overdeclared',
  title: 'Crédito fiscal declarado de más',
  class: 'determined',
  area: 'credito-fiscal',
  description:
    'El F29 usa más crédito que el del registro de compras, sumado el que quedó sin usar en los dos meses ' +
    'anteriores. Es contingente si faltan esos dos meses, o si el registro se obtuvo antes del F29 y del día 19.',
  forClient: 'Se descontó más IVA de compras que el que respaldan las facturas registradas en el SII.',
  basis: 'DL 825 arts. 23 N°1, 23 N°7, 24 y 25',
  innocentCauses: [
    'Hay facturas en papel ingresadas a mano en el F29.',
    'El registro de compras se descargó antes de que terminara el mes.',
  ],
  nextStep: 'Pide el respaldo del crédito que no está en el registro de compras; si no existe, rectifica el F29.',
  check: monthly(['purchases', 'declared'], (month, facts) => {
    const { period, purchases, declared } = month;
    const { excess = 0, covered = 0 } = creditBalancesOf(facts).get(month) ?? {};
    if (excess === 0) return CLEAR;
    const lacking = monthsLackingHistory(month, facts);
    const predates = purchasesPredateReturn(month);
    const cause = likelyCause(month, excess);
    const inReturn = declaredCredit(declared);
    const finding: Flag = {
      period,
      class: excessMayBeLawful(month, facts) ? 'contingent' : 'determined',
      amount: excess,
      message: paragraph(
        `El F29 de ${formatPeriod(period)} usa ${formatPesos(inReturn)} de crédito y el registro de compras respalda`,
        `${formatPesos(purchases.registeredCredit)}${afterTiming(purchases.registeredCredit, purchases.credit)}:`,
        `${subtraction(inReturn, purchases.credit)} de más.`,
        covered > 0 &&
          `Los dos meses anteriores dejaron crédito sin usar: ${subtraction(excess + covered, covered)} sin respaldo.`,
        cause && `El exceso coincide con el IVA de ${cause.text}.`,
        lacking.length > 0 &&
          'Podría ser crédito de los dos meses anteriores, que la ley permite usar con atraso: para saberlo, carga ' +
            `las compras y el F29 de ${enumerate(lacking.map((each) => formatPeriod(each)))}.`,
        predates &&
          'El registro se obtuvo antes de presentar el F29, cuando aún podían entrarle facturas: descárgalo de nuevo.',
      ),
      facts: [excess, inReturn],
      evidence: joined(
        codeEvidence(declared, sums.credit),
        cause
          ? hitEvidence(cause.hits, cause.hits.length === 1 ? () => 'Su IVA es igual a la diferencia' : undefined)
          : bookEvidence(month.books.purchases),
      ),
      correction: { kind: 'difference', excuses: { creditExcess: excess } },
    };
    return resultOf(
      [finding],
      [
        ...lacking.flatMap((each) => lacksOf(each, ['purchases', 'declared'], facts)),
        ...lackIf(predates, 'purchases', month),
      ],
    );
  }),
};
