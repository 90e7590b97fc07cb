import type { Assessment } from '../../../lib/contracts/assessment.ts';
import type { CorrectionPlan } from '../../../lib/contracts/correction-plan.ts';
import type { Finding } from '../../../lib/contracts/finding.ts';
import { type CalendarDate, formatDateLong } from '../../../lib/domain/calendar-date.ts';
import { formatPeriod } from '../../../lib/domain/period.ts';
import { formatPesos } from '../../../lib/domain/pesos.ts';
import { openFindings } from '../../../lib/views/figures.ts';
import { knownTotal } from '../../../lib/views/plan-reading.ts';
import { inPlainWords } from '../../tax/index.ts';
import { mayCostMore } from './client-report.ts';
import type { Wording } from './letter.ts';

interface FindingToTell {
  taxpayer: string;
  assessment: Assessment;
  finding: Finding;
  /** Priced today. */
  plan: CorrectionPlan;
  /** The follow-up's date, unless it has passed. */
  by: CalendarDate | null;
}

/** A finding's amount is not what is paid: credit may absorb it, and surcharges add to it. */
function whatItCosts({ assessment, finding, plan }: FindingToTell): string {
  if (finding.class === 'signal')
    return 'No es una deuda, y por esto no tiene nada que pagar. Solo conviene revisarlo.';
  const amount = finding.quantified && finding.amount > 0 && formatPesos(finding.amount);
  if (finding.class === 'contingent')
    return `Por ahora no tiene que pagar por esto. Si no se puede aclarar, el SII podría cobrar ${amount ? `hasta ${amount}` : 'el impuesto'}, más recargos.`;
  if (!finding.quantified) return 'Todavía no podemos calcular cuánto tendría que pagar, porque faltan antecedentes.';
  const total = knownTotal(plan);
  const involved = amount ? `El monto en cuestión es de ${amount}. ` : '';
  if (total === null) return `${involved}Todavía no podemos calcular cuánto tendría que pagar.`;
  if (total === 0)
    return `${involved}Corregirlo hoy no genera un pago. Si se deja pasar, puede convertirse en una deuda con recargos.`;
  const what =
    openFindings(assessment, 'determined').length > 1 ? 'esto y las demás diferencias que encontramos' : 'esto';
  const about = mayCostMore({ assessment, plan }) ? 'al menos' : 'aproximadamente';
  return `${involved}Regularizar ${what} cuesta ${about} ${formatPesos(total)} si se paga hoy, ${formatDateLong(plan.paidOn)}, con los recargos del SII incluidos. Los recargos crecen mientras no se pague.`;
}

export function findingMessage(told: FindingToTell): Wording {
  const { taxpayer, finding, by } = told;
  const month = finding.period ? ` de ${formatPeriod(finding.period)}` : '';
  const when = by ? `a más tardar el ${formatDateLong(by)}` : 'cuanto antes';
  const owed = finding.class === 'determined';
  return {
    subject: `algo que ${owed ? 'regularizar' : 'aclarar'} en sus impuestos${month}`,
    paragraphs: [
      `Al revisar los impuestos${month} de ${taxpayer}, encontramos lo siguiente. ${inPlainWords(finding)}`,
      whatItCosts(told),
      owed
        ? `Le recomendamos regularizarlo ${when}. Por favor, confírmenos si está de acuerdo, para prepararlo.`
        : `Le pedimos que lo veamos con usted ${when}, con los respaldos que tenga.`,
    ],
  };
}
