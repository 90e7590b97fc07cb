import { addMonths, formatPeriod } from '../../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { codeEvidence, joined } from '../../../engine/evidence/evidence.ts';
import { debitLines } from '../../../engine/facts/filings.ts';
import { creditNoteDifference, debitDifference, type TimingMove } from '../../../engine/facts/timing.ts';
import { lacksOf } from '../../../engine/rules/inputs.ts';
import { type Draft, type RecordsRule, resultOf } from '../../../engine/rules/rule.ts';
import { monthly } from '../../../engine/rules/scopes.ts';
import { f29 } from '../../../forms/f29/lines.ts';

function findingOf({ kind, from, to, amount }: TimingMove): Draft {
  const codes = kind === 'debit' ? debitLines(true) : f29.creditNotesReceived;
  const what = kind === 'debit' ? 'de débito del registro de ventas' : 'de IVA de notas de crédito recibidas';
  return {
    period: from.period,
    subject: `${kind}:${to.period}`,
    area: kind === 'debit' ? 'debito-fiscal' : 'notas-de-credito',
    amount,
    message:
      `Al F29 de ${formatPeriod(from.period)} le faltan ${formatPesos(amount)} ${what}, que aparecen de más en el ` +
      `de ${formatPeriod(to.period)}. Se declararon con atraso, así que no se cuentan como deuda.`,
    facts: [amount],
    evidence: joined(...[from, to].flatMap(({ declared }) => (declared ? codeEvidence(declared, codes) : []))),
  };
}

export const timingDifference: RecordsRule = {
  id: 'timing-difference',
  title: 'Declarado en un mes posterior',
  class: 'signal',
  area: 'debito-fiscal',
  description:
    'Un débito se declaró al mes siguiente, o una nota de crédito recibida se descontó hasta dos meses después.',
  forClient: 'Un documento se declaró en un mes posterior al que correspondía.',
  basis: 'DL 825 arts. 20 y 24; Código Tributario art. 53',
  innocentCauses: ['El documento se contabilizó después del cierre. El SII podría cobrar recargos solo por el atraso.'],
  nextStep: 'Revisa el corte mensual de la contabilidad y, si el monto es relevante, rectifica ambos meses.',
  gravity: 0.03,
  check: monthly(['declared'], (month, facts) => {
    const findings = facts.moves.filter(({ from }) => from === month).map(findingOf);
    const next = addMonths(month.period, 1);
    return resultOf(findings, [
      ...lacksOf(month.period, ['sales', 'purchases'], facts),
      ...(debitDifference(month) > 0 ? lacksOf(next, ['sales', 'declared'], facts) : []),
      ...(creditNoteDifference(month) > 0 ? lacksOf(next, ['purchases', 'declared'], facts) : []),
    ]);
  }),
};
