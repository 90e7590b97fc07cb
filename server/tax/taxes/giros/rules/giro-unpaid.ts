import type { Debt } from '../../../../../lib/contracts/assessment.ts';
import { formatDate } from '../../../../../lib/domain/calendar-date.ts';
import { formatPeriod, type Period } from '../../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { listed } from '../../../engine/evidence.ts';
import type { Flag } from '../../../engine/finding.ts';
import { prescriptionDate } from '../../../engine/period.ts';
import { flagged, lackIf, resultOf, type Verdict } from '../../../engine/rule.ts';
import { paragraph } from '../../../engine/wording.ts';
import type { Facts } from '../../../facts/facts.ts';
import type { ReviewRule } from '../../../facts/scopes.ts';
import { sum } from '../../../rounding.ts';
import { billsPostponement, billsReturn, girosOf, type SeenGiro } from '../facts.ts';

const determinedIn = (period: Period, debts: readonly Debt[]): number =>
  sum(debts, (debt) =>
    debt.period === period && debt.class === 'determined' && !debt.prescribed && debt.tax !== 'giro'
      ? debt.charges.tax
      : 0,
  );

function findingOf(giro: SeenGiro, counted: number, facts: Facts): Flag {
  const { period, folio, dueOn, balance, seenOn, origin, line, state } = giro;
  const what = billsPostponement(giro, facts) ? 'del IVA postergado de' : 'de';
  return {
    period,
    subject: String(folio),
    amount: balance,
    prescribed: prescriptionDate(dueOn, false) < facts.asOf,
    message: paragraph(
      `El giro ${folio}, ${what} ${formatPeriod(period)}, venció el ${formatDate(dueOn)} y el ${formatDate(seenOn)}`,
      `tenía un saldo de ${formatPesos(balance)}.`,
      counted > 0 &&
        `Los registros dan ${formatPesos(counted)} de impuesto en ese mes: se toman por los mismos pesos, y cuenta solo el mayor.`,
    ),
    facts: [dueOn, balance],
    evidence: listed([
      { kind: 'note', file: origin.name, line, period, text: `Giro ${folio} ${state}`.trim(), amount: balance },
    ]),
    debts: [{ tax: 'giro', pesos: balance, dueOn, fine: 'none' }],
  };
}

export const giroUnpaid: ReviewRule = {
  id: 'giro-unpaid',
  title: 'Giro vencido con saldo',
  class: 'determined',
  area: 'declaraciones',
  description:
    'La tabla de giros del SII muestra un saldo después del vencimiento. Suma reajuste e interés, sin multa nueva. ' +
    'Un giro del F29 y el impuesto determinado de su mismo mes cuentan una sola vez.',
  forClient: 'El SII mantiene un cobro vencido que no figura como pagado por completo.',
  basis: 'Código Tributario arts. 37 y 53',
  innocentCauses: ['Se pagó después de copiar la tabla.', 'Tiene un convenio de pago con Tesorería.'],
  otherStep: 'Paga el giro en sii.cl o en Tesorería, o pide un convenio.',
  nextStep: 'Págalo en sii.cl o en Tesorería, o pide un convenio y la condonación. Luego pega de nuevo los giros.',
  review(facts, { debts }) {
    const giros = girosOf(facts);
    const unpaid = (giros?.list ?? [])
      .filter(({ overdue }) => overdue)
      .map((giro): Verdict => {
        const counted = billsReturn(giro, facts) ? determinedIn(giro.period, debts) : 0;
        return { ...flagged(findingOf(giro, counted, facts)), periods: [giro.period] };
      });
    const lacks = lackIf(!giros || giros.outdated || giros.partial !== null, 'giros', { period: null });
    return [...unpaid, { ...resultOf([], lacks), periods: facts.months.map(({ period }) => period) }];
  },
};
