import type { Assessment } from '../../../lib/contracts/assessment.ts';
import type { Finding } from '../../../lib/contracts/finding.ts';
import type { ObligationStatus } from '../../../lib/contracts/obligations.ts';
import { formatDate } from '../../../lib/domain/calendar-date.ts';
import { OBLIGATIONS, type Obligation } from '../../../lib/domain/obligations.ts';
import { isOpen } from '../../../lib/domain/open-finding.ts';
import { formatCount, formatPesos } from '../../../lib/domain/pesos.ts';
import type { Tax } from '../../../lib/domain/taxes.ts';
import type { Rule, RuleRun } from '../engine/rule.ts';
import { enumerate, paragraph } from '../engine/wording.ts';
import type { Facts } from '../facts/facts.ts';
import { sum } from '../rounding.ts';
import { girosOf } from '../taxes/giros/facts.ts';
import { TAX_MODULES } from '../taxes/list.ts';
import { type Gaps, gapsOf, type Scope } from './obligation-gaps.ts';

interface Definition extends Scope {
  /** Its signals are only patterns, and flag nothing. */
  signalsAside?: true;
  clear: string;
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
};

const OF_TAX: Record<Tax, Obligation> = {
  iva: 'iva',
  ila: 'other-taxes',
  ppm: 'other-taxes',
  'retained-iva': 'withholdings',
  'advance-iva': 'withholdings',
  fees: 'withholdings',
  'late-filing': 'returns',
  giro: 'payments',
};

const obligationOf = (rule: Rule) =>
  rule.obligation ?? TAX_MODULES.find(({ rules }) => rules.some((each) => each === rule))?.obligation;

type Result = Required<Pick<Assessment, 'findings' | 'debts' | 'payments' | 'unchecked' | 'blindSpots'>>;

function describeFlags(findings: readonly Finding[], debts: Result['debts']): string {
  const [title, ...others] = new Set(findings.map((finding) => finding.title));
  const owed = (['determined', 'contingent'] as const).flatMap((wanted) => {
    const pesos = sum(debts, (debt) => (debt.class === wanted ? debt.charges.total : 0));
    return pesos > 0 ? `${formatPesos(pesos)} ${wanted === 'determined' ? 'determinados' : 'contingentes'}` : [];
  });
  const more = others.length > 0 ? `, y ${formatCount(others.length, 'causa')} más` : '';
  return `${title ?? 'Deuda de un F29 no presentado'}${more}${owed.length > 0 ? `: ${enumerate(owed)}` : ''}.`;
}

function describePartial({ blindSpots, checked }: Gaps): string {
  if (blindSpots.length > 0) return `No se revisó: ${blindSpots.join('; ')}.`;
  return checked.length > 0 ? 'Sin hallazgos en la parte que se pudo ver.' : 'No se pudo revisar.';
}

function statusOf(obligation: Obligation, allRuns: readonly RuleRun[], result: Result, facts: Facts): ObligationStatus {
  const { signalsAside, clear, ...scope } = DEFINITIONS[obligation];
  const runs = allRuns.filter(({ rule }) => obligationOf(rule) === obligation);
  const open = result.findings.filter(
    (finding) => isOpen(finding) && runs.some(({ rule }) => rule.id === finding.rule),
  );
  const flags = open.filter((finding) => finding.class !== 'signal' || !signalsAside);
  const debts = result.debts.filter(({ tax, prescribed }) => OF_TAX[tax] === obligation && !prescribed);
  const gaps = gapsOf(obligation, scope, runs, result, facts);
  const flagged = flags.length > 0 || debts.some(({ charges }) => charges.tax > 0);
  const signals = open.length - flags.length;
  const coming = obligation === 'payments' && result.payments.find(({ state }) => state === 'not-due');
  return {
    obligation,
    state: flagged ? 'flagged' : gaps.none ? 'clear' : 'not-checked',
    summary: paragraph(
      flagged ? describeFlags(flags, debts) : gaps.none ? clear : describePartial(gaps),
      !flagged && signals > 0 && `Hay ${formatCount(signals, 'señal', 'señales')} por mirar.`,
      coming && `Debe pagar ${formatPesos(coming.amount)} de IVA postergado hasta el ${formatDate(coming.dueOn)}.`,
    ),
    through: gaps.checked.at(-1) ?? null,
    date: (obligation === 'payments' && girosOf(facts)?.seenOn) || facts.asOf,
    toCheck: gaps.toCheck,
  };
}

/** One line for each obligation: flagged, else clear only if all of it could be checked. */
export const obligationsOf = (runs: readonly RuleRun[], result: Result, facts: Facts): ObligationStatus[] =>
  OBLIGATIONS.map((obligation) => statusOf(obligation, runs, result, facts));
