import { periodOf } from '../../../lib/domain/calendar-date.ts';
import { INPUT_TITLES, type Input } from '../../../lib/domain/inputs.ts';
import type { Obligation } from '../../../lib/domain/obligations.ts';
import { addMonths, formatPeriodShort, isYear, type Period, periodRange } from '../../../lib/domain/period.ts';
import { formatCount } from '../../../lib/domain/pesos.ts';
import { type Lack, lackIf, type RuleRun } from '../engine/rule.ts';
import type { Unchecked } from '../engine/unchecked.ts';
import { type Facts, monthAt } from '../facts/facts.ts';
import { lacksOf, type Need } from '../facts/scopes.ts';
import { isActiveIn, noPaymentDeadline } from '../forms/f29/due.ts';
import { withheldOf } from '../taxes/withholding/facts.ts';
import { isObtainable } from './checks.ts';
import { formatCodes, type Unseen } from './unchecked.ts';

/** What it takes to have checked an obligation. */
export interface Scope {
  /** Of each month. Null where it does not go by months. */
  needs: Need[] | null;
  /** Only its determined rules must have run: the others widen the search, with data that few clients have. */
  determinedSuffice?: true;
  /** What would check it, where no rule names an input. */
  ask: string;
}

export interface Gaps {
  none: boolean;
  /** The months that lacked nothing. */
  checked: Period[];
  blindSpots: string[];
  toCheck: string | null;
}

export interface NotChecked {
  unchecked: readonly Unchecked[];
  unseen: readonly Unseen[];
}

/** From the first month in hand to the last whose return is already due: records that stop early clear nothing. */
function periodsOwed(facts: Facts): Period[] {
  const ended = addMonths(periodOf(facts.asOf), -1);
  const [first] = facts.months;
  return periodRange(first?.period ?? ended, ended).filter((period) => {
    const month = monthAt(facts, period);
    if (month) return (!month.exemptFromFiling || month.f29 === 'not-required') && !month.notYetDue;
    return facts.asOf > noPaymentDeadline(period) && isActiveIn(period, facts.profile);
  });
}

/** For the inputs that several obligations ask for at once, so that each keeps to a line or two. */
const SHORT_TITLES: Partial<Record<Input, string>> = {
  f29: 'F29',
  sales: 'registro de ventas',
  purchases: 'registro de compras',
  'sales-summary': 'resumen de ventas',
  fees: 'informe de honorarios recibidos',
  'fees-issued': 'informe de honorarios emitidos',
  category: 'su categoría, en la ficha',
  payroll: 'libro de remuneraciones, si tiene trabajadores',
  giros: 'tabla de giros al día, copiada de sii.cl con «Pegar giros»',
};

function askFor(lacks: readonly Lack[]): string {
  const inputs = [...new Set(lacks.map(({ input }) => SHORT_TITLES[input] ?? INPUT_TITLES[input]))];
  const periods = [...new Set(lacks.flatMap(({ period }) => period ?? []))].sort();
  const [first, last] = [periods[0], periods.at(-1)].map((period) => period && formatPeriodShort(period));
  const unit = periods.every(isYear) ? 'años' : 'meses';
  const when = first && (first === last ? first : `${periods.length} ${unit}, de ${first} a ${last}`);
  return `Falta: ${inputs.join('; ')}${when ? ` (${when})` : ''}.`;
}

/** A month of the second category needs no return, but only its report of boletas issued shows that. */
function lacksToCheck(period: Period, needs: readonly Need[], facts: Facts): Lack[] {
  const month = monthAt(facts, period);
  if (month ? month.f29 !== 'not-required' : facts.profile.category !== 'second') return lacksOf(period, needs, facts);
  return lackIf(!month || !withheldOf(month).ownFees, 'fees-issued', { period });
}

/** `runs` are those of the obligation's own rules. */
export function gapsOf(
  obligation: Obligation,
  { needs, determinedSuffice, ask }: Scope,
  runs: readonly RuleRun[],
  { unchecked, unseen }: NotChecked,
  facts: Facts,
): Gaps {
  const owed = needs ? periodsOwed(facts) : [];
  const lacksIn = ({ verdicts }: RuleRun) =>
    verdicts
      .flatMap(({ lacks }) => lacks)
      .filter(
        (lack) =>
          isObtainable(lack, facts) && (lack.period === null || isYear(lack.period) || owed.includes(lack.period)),
      );
  const essential = runs.filter(({ rule }) => rule.class === 'determined' || !determinedSuffice);
  const lacks = [...owed.flatMap((period) => lacksToCheck(period, needs ?? [], facts)), ...essential.flatMap(lacksIn)];
  const codes = unchecked.filter((each) => each.obligation === obligation);
  const blindSpots = unseen.filter((each) => each.obligation === obligation).map(({ text }) => text);
  const checked = owed.filter((period) => !lacks.some((lack) => lack.period === period));
  const open = (toCheck: string): Gaps => ({ none: false, checked, blindSpots, toCheck });

  if (lacks.length > 0) return open(askFor(lacks));
  if (codes.length > 0) return open(`Pide el respaldo ${codes.length > 1 ? 'de los' : 'del'} ${formatCodes(codes)}.`);
  if (essential.some(({ failure }) => failure)) return open('Una de sus reglas no se pudo aplicar.');
  if (blindSpots.length > 0) return open(ask);
  if (needs && checked.length === 0) return open('Vuelve a evaluar con los datos de un mes cuyo F29 ya haya vencido.');
  const { length } = runs.filter((run) => run.rule.class === 'contingent' && lacksIn(run).length > 0);
  const further = `Faltan datos para ${formatCount(length, 'revisión adicional', 'revisiones adicionales')}.`;
  return { none: true, checked, blindSpots, toCheck: length > 0 ? further : null };
}
