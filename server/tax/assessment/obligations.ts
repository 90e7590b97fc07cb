import type { Debt } from '../../../lib/contracts/assessment.ts';
import type { ObligationStatus } from '../../../lib/contracts/obligations.ts';
import { formatDate } from '../../../lib/domain/calendar-date.ts';
import { OBLIGATIONS, type Obligation } from '../../../lib/domain/obligations.ts';
import { isOpen } from '../../../lib/domain/open-finding.ts';
import { isYear, type Period } from '../../../lib/domain/period.ts';
import { formatCount, formatPesos } from '../../../lib/domain/pesos.ts';
import type { Tax } from '../../../lib/domain/taxes.ts';
import type { Conclusion } from '../engine/examine.ts';
import type { Raised } from '../engine/finding.ts';
import type { Rule } from '../engine/rule.ts';
import { enumerate, paragraph } from '../engine/wording.ts';
import type { Facts } from '../facts/facts.ts';
import { scale, sum } from '../rounding.ts';
import { girosOf, paymentsOf } from '../taxes/giros/facts.ts';
import { yearsSeen } from '../taxes/income/filed.ts';
import { TAX_MODULES } from '../taxes/list.ts';
import { type Gaps, gapsOf, type NotChecked, type Scope } from './obligation-gaps.ts';

interface Definition extends Scope {
  /** Its signals are only patterns, and flag nothing. */
  signalsAside?: true;
  clear: string;
  /** Where it does not go by months: the periods that it saw, and what else it takes to be clear. */
  seen?(facts: Facts): { periods: Period[]; toCheck: string | null };
}

const DEFINITIONS: Record<Obligation, Definition> = {
  returns: {
    needs: ['declared'],
    signalsAside: true,
    determinedSuffice: true,
    clear: 'Están todos los F29, sin atrasos pendientes.',
    ask: 'Carga sus F29 o su Carpeta Tributaria.',
  },
  iva: {
    needs: ['sales', 'purchases', 'declared'],
    signalsAside: true,
    determinedSuffice: true,
    clear: 'Sin diferencias pendientes entre los registros y los F29.',
    ask: 'Carga el resumen de ventas de cada mes.',
  },
  'other-taxes': {
    needs: ['declared'],
    determinedSuffice: true,
    clear: 'Sin diferencias pendientes en el PPM ni en el ILA.',
    ask: 'Carga el registro de ventas y los F29.',
  },
  withholdings: {
    needs: ['declared'],
    clear: 'Sin diferencias pendientes en honorarios, sueldos ni IVA retenido.',
    ask: 'Vuelve a evaluar con el próximo F29, sus honorarios y su libro de remuneraciones.',
  },
  payments: {
    needs: null,
    clear: 'Ningún giro vencido con saldo en las tablas cargadas.',
    ask: 'Carga o pega la tabla de giros del SII.',
  },
  notices: { needs: null, clear: 'Sin anotaciones del SII.', ask: 'Carga su Carpeta Tributaria.' },
  income: {
    needs: null,
    clear: 'Sin diferencias pendientes entre sus F22 y sus registros.',
    ask: 'Revisa con su contabilidad lo que Sereno no ve del F22.',
    seen: yearsSeen,
  },
};

const OF_TAX: Record<Tax, Obligation> = {
  iva: 'iva',
  ila: 'other-taxes',
  ppm: 'other-taxes',
  'retained-iva': 'withholdings',
  'advance-iva': 'withholdings',
  fees: 'withholdings',
  income: 'income',
  'late-filing': 'returns',
  giro: 'payments',
};

const obligationOf = (rule: Rule) =>
  rule.obligation ?? TAX_MODULES.find(({ rules }) => rules.some((each) => each === rule))?.obligation;

const CAUSES_NAMED = 3;

type Cause = { title: string; weight: number };

/**
 * The findings that a debt comes from: those that claim it, else those that corrected its month. What these leave of it
 * came through the carried credit, from earlier ones. `spent` is how much of each the debts before it have taken.
 */
function causesOf(debt: Debt, open: readonly Raised[], spent: Map<Raised, number>): Cause[] {
  const byAmount = (some: Raised[]) => some.map(({ title, amount }) => ({ title, weight: amount + 1 }));
  const claiming = open.filter(
    (finding) =>
      finding.class === debt.class &&
      finding.debts.some(({ tax, period }) => tax === debt.tax && period === debt.period) &&
      // Surcharges alone, such as those of débito declared late, explain no tax.
      finding.debts.some(({ pesos }) => pesos > 0 === debt.charges.tax > 0),
  );
  if (claiming.length > 0) return byAmount(claiming);
  const correcting = open.filter(
    ({ correction, period, class: own }) =>
      correction && period && period <= debt.period && (own === debt.class || debt.class === 'contingent'),
  );
  const ofItsClass = correcting.filter((finding) => finding.class === debt.class);
  const likeliest = ofItsClass.length > 0 ? ofItsClass : correcting;
  const periods = [...new Set(likeliest.map(({ period }) => period))].sort().reverse();
  const latestFirst = periods.map((each) => likeliest.filter(({ period }) => period === each));
  const unspent = (finding: Raised) => finding.amount - (spent.get(finding) ?? 0);
  const causes: Cause[] = [];
  let left = debt.charges.tax;
  for (const ofMonth of latestFirst) {
    const available = sum(ofMonth, unspent);
    const taken = Math.min(left, available);
    for (const finding of taken > 0 ? ofMonth : []) {
      const weight = scale(taken, unspent(finding), available);
      causes.push({ title: finding.title, weight });
      spent.set(finding, (spent.get(finding) ?? 0) + weight);
    }
    left -= taken;
  }
  const weighty = causes.filter(({ weight }) => weight > 0);
  return weighty.length > 0 ? weighty : byAmount(latestFirst[0] ?? []);
}

/** Each cause with its own pesos. A month's debt with several causes is split by their weights. */
function describeFlags(flags: readonly Raised[], debts: readonly Debt[], all: readonly Raised[]): string {
  const causes = new Map(flags.map(({ title }) => [title, { determined: 0, contingent: 0 }]));
  const open = all.filter((finding) => finding.class !== 'signal' && !finding.explained);
  const spent = { determined: new Map<Raised, number>(), contingent: new Map<Raised, number>() };
  for (const debt of debts) {
    const own = causesOf(debt, open, spent[debt.class]);
    let [left, weights] = [debt.charges.total, sum(own, ({ weight }) => weight)];
    for (const { title, weight } of own.length > 0 ? own : [{ title: 'Recálculo mes a mes', weight: 1 }]) {
      const share = scale(left, weight, Math.max(1, weights));
      const pesos = causes.get(title) ?? { determined: 0, contingent: 0 };
      causes.set(title, { ...pesos, [debt.class]: pesos[debt.class] + share });
      [left, weights] = [left - share, weights - weight];
    }
  }
  const ranked = [...causes].sort(([, a], [, b]) => b.determined - a.determined || b.contingent - a.contingent);
  const word = (title: string, some: typeof ranked) => {
    const owed = (['determined', 'contingent'] as const).flatMap((wanted) => {
      const pesos = sum(some, ([, each]) => each[wanted]);
      return pesos > 0 ? `${formatPesos(pesos)} ${wanted === 'determined' ? 'determinados' : 'contingentes'}` : [];
    });
    return `${title}${owed.length > 0 ? `: ${enumerate(owed)}` : ''}.`;
  };
  const rest = ranked.slice(CAUSES_NAMED);
  return paragraph(
    ...ranked.slice(0, CAUSES_NAMED).map((cause) => word(cause[0], [cause])),
    rest.length > 0 && word(`Y ${formatCount(rest.length, 'causa')} más`, rest),
  );
}

function describePartial({ blindSpots, checked }: Gaps): string {
  if (blindSpots.length > 0) return `No se revisó: ${blindSpots.join('; ')}.`;
  return checked.length > 0 ? 'Sin hallazgos en la parte que se pudo ver.' : 'No se pudo revisar.';
}

function statusOf(obligation: Obligation, result: Conclusion, notChecked: NotChecked, facts: Facts): ObligationStatus {
  const { signalsAside, clear, seen, ...scope } = DEFINITIONS[obligation];
  const runs = result.runs.filter(({ rule }) => obligationOf(rule) === obligation);
  const open = result.raised.filter((finding) => isOpen(finding) && runs.some(({ rule }) => rule.id === finding.rule));
  const flags = open.filter((finding) => finding.class !== 'signal' || !signalsAside);
  const debts = result.debts.filter(
    ({ tax, period, prescribed }) => OF_TAX[isYear(period) ? 'income' : tax] === obligation && !prescribed,
  );
  const ofRules = gapsOf(obligation, scope, runs, notChecked, facts);
  const { periods = ofRules.checked, toCheck = null } = seen?.(facts) ?? {};
  const gaps = { ...ofRules, checked: periods, none: ofRules.none && !toCheck, toCheck: toCheck ?? ofRules.toCheck };
  const flagged = flags.length > 0 || debts.some(({ charges }) => charges.tax > 0);
  const signals = open.length - flags.length;
  const coming = obligation === 'payments' && paymentsOf(facts).find(({ state }) => state === 'not-due');
  return {
    obligation,
    state: flagged ? 'flagged' : gaps.none ? 'clear' : 'not-checked',
    summary: paragraph(
      flagged ? describeFlags(flags, debts, result.raised) : gaps.none ? clear : describePartial(gaps),
      !flagged && signals > 0 && `Hay ${formatCount(signals, 'señal', 'señales')} por mirar.`,
      coming && `Debe pagar ${formatPesos(coming.amount)} de IVA postergado hasta el ${formatDate(coming.dueOn)}.`,
    ),
    through: gaps.checked.at(-1) ?? null,
    date: (obligation === 'payments' && girosOf(facts)?.seenOn) || facts.asOf,
    toCheck: gaps.toCheck,
  };
}

/** One line for each obligation: flagged, else clear only if all of it could be checked. */
export const obligationsOf = (result: Conclusion, notChecked: NotChecked, facts: Facts): ObligationStatus[] =>
  OBLIGATIONS.map((obligation) => statusOf(obligation, result, notChecked, facts));

/** While a sync has months left to read, what goes by months cannot be clear. */
export const ofMonthsRead = (line: ObligationStatus): ObligationStatus =>
  line.state === 'clear' && line.through
    ? {
        ...line,
        state: 'not-checked',
        summary: 'Sin hallazgos en los meses leídos.',
        toCheck: 'Falta leer los demás en el SII.',
      }
    : line;
