import type { Evidence } from '../../../../../lib/contracts/finding.ts';
import { formatDate } from '../../../../../lib/domain/calendar-date.ts';
import { formatPeriod } from '../../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { bookEvidence, joined, listed } from '../../../engine/evidence/evidence.ts';
import type { Facts } from '../../../engine/facts/facts.ts';
import { lackIf, lacksOf } from '../../../engine/rules/inputs.ts';
import {
  CLEAR,
  type Draft,
  missingData,
  NOT_APPLICABLE,
  type ReplayRule,
  type Result,
  resultOf,
} from '../../../engine/rules/rule.ts';
import { paragraph } from '../../../engine/rules/wording.ts';
import type { Figures, Step } from '../../iva/replay/replay.ts';

function arithmetic({ debit, credit, carriedIn, net, tax }: Figures): string {
  const terms = `débito ${formatPesos(debit)} − crédito ${formatPesos(credit)} − remanente ${formatPesos(carriedIn)}`;
  const outcome = tax > 0 ? ' de IVA por pagar.' : ': no hay IVA por pagar, pero la multa es de 1 UTM.';
  return `Según los registros, ${terms} = ${formatPesos(net)}${outcome}`;
}

function check({ month, figures }: Step, facts: Facts): Result {
  const { period, absence, sales, purchases, books } = month;
  if (month.f29 === 'filed') return CLEAR;
  if (month.exemptFromFiling) return NOT_APPLICABLE;
  if (month.f29 === 'unknown' || !absence) return missingData([{ input: 'f29', period }]);
  const retained = purchases?.retainedVat ?? 0;
  const statement: Evidence = {
    kind: 'note',
    file: absence.origin.name,
    line: absence.line || null,
    period,
    text: `No registra declaración al ${formatDate(absence.date)}`,
  };
  const finding: Draft = {
    period,
    amount: figures?.tax ?? 0,
    quantified: figures !== null,
    message: paragraph(
      `No se presentó el F29 de ${formatPeriod(period)}, que vencía el ${formatDate(month.deadline)}.`,
      figures ? arithmetic(figures) : 'El impuesto no está cuantificado: faltan los registros completos del mes.',
      figures && !sales?.receiptsSeen && 'Las boletas no están contadas, porque falta el resumen de ventas.',
      retained > 0 && `Además, hay ${formatPesos(retained)} de IVA retenido a terceros, que no están en este monto.`,
    ),
    facts: [sales?.debit ?? '', purchases ? purchases.credit + purchases.importsCredit : ''],
    evidence: joined(listed([statement]), bookEvidence(books.sales), bookEvidence(books.purchases)),
    correction: { kind: 'difference', excuses: { absence: 1 } },
  };
  return resultOf(
    [finding],
    [...lacksOf(period, ['sales', 'purchases'], facts), ...lackIf(!sales?.receiptsSeen, 'sales-summary', month)],
  );
}

export const f29Missing: ReplayRule = {
  id: 'f29-missing',
  title: 'F29 no presentado',
  class: 'determined',
  area: 'declaraciones',
  description:
    'Una fuente indica que no se presentó el F29 y su plazo ya venció. El monto es el IVA que resulta de los registros.',
  basis: 'DL 825 art. 64; Código Tributario arts. 97 N°2, 97 N°11 y 200',
  innocentCauses: [
    'El mes es anterior al inicio de actividades o posterior al término de giro.',
    'La declaración se presentó después de la fecha de la fuente.',
  ],
  nextStep: 'Confirma en sii.cl que el período sigue sin declarar y presenta el F29: los recargos crecen cada día.',
  gravity: 0.25,
  checkReplays: (facts, { determined }) =>
    determined.map((step) => ({ ...check(step, facts), periods: [step.month.period] })),
};
