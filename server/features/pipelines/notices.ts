import { formatCount, formatInteger, formatPesos } from '../../../lib/domain/pesos.ts';
import { LEVEL_LABELS } from '../../../lib/domain/risk-level.ts';
import type { Notice } from '../notifications/index.ts';
import { displayName } from '../risk-subjects/index.ts';
import { describeChange } from './run-change.ts';
import { failedSources, type Run, type SubjectLabel } from './store.ts';

const NAMES_SHOWN = 3;

/** Words a notice both ways: the sentences in `amounts` are left out for those who hide them. */
function worded(before: string[], amounts: string[] = [], after: string[] = []) {
  return {
    message: [...before, ...amounts, ...after].join(' '),
    messageWithoutAmounts: [...before, ...after].join(' '),
  };
}

/** The level, pesos and coverage of a finished run, after any `lead` sentences. */
export function wordResult(run: Run, lead: string[] = []) {
  const warning = failedSources(run).length > 0 ? ['No se pudo consultar alguna fuente.'] : [];
  if (!run.level || run.level === 'unknown')
    return worded([...lead, 'Nivel sin determinar: faltan datos para evaluar.'], [], warning);
  const contingent = run.contingentExposure ? [`Contingente: ${formatPesos(run.contingentExposure)}.`] : [];
  return worded(
    [...lead, `Riesgo ${LEVEL_LABELS[run.level].toLowerCase()}.`],
    [
      `Exposición determinada: ${run.exposure === null ? 'sin cuantificar' : formatPesos(run.exposure)}.`,
      ...contingent,
    ],
    [`Períodos conciliados: ${run.periodsReconciled} de ${run.periodsInRange}.`, ...warning],
  );
}

export function runNotice(run: Run, subject: SubjectLabel, lead: string[] = []): Notice {
  const name = displayName(subject) + (run.sample ? ' (ejemplo)' : '');
  const about = { pipelineId: run.id, path: `/contribuyentes/quickview/${run.riskSubjectId}` };
  return run.errorDetails
    ? { ...about, title: `No se pudo evaluar a ${name}`, ...worded([run.errorDetails]) }
    : { ...about, title: name, ...wordResult(run, lead) };
}

/** Invented pesos are never added to real ones. */
export function batchNotice(assessed: readonly Run[], failed: number): Notice {
  const sample = assessed.length > 0 && assessed.every((run) => run.sample);
  const known = assessed.filter((run) => run.sample === sample && run.exposure !== null);
  const unknown = assessed.filter((run) => run.exposure === null).length;
  const severe = assessed.filter(({ level }) => level === 'high' || level === 'critical').length;
  const exposure = known.reduce((total, run) => total + (run.exposure ?? 0), 0);
  const counts = [
    formatCount(assessed.length, 'contribuyente evaluado', 'contribuyentes evaluados'),
    severe > 0 && `${formatInteger(severe)} con riesgo alto o crítico`,
    unknown > 0 && `${formatInteger(unknown)} sin datos suficientes`,
    failed > 0 && `${formatInteger(failed)} con error`,
  ].filter(Boolean);
  return {
    title: sample ? 'Cartera de ejemplo evaluada' : 'Evaluación en lote terminada',
    path: '/dashboard',
    ...worded([`${counts.join(', ')}.`], known.length > 0 ? [`Exposición determinada: ${formatPesos(exposure)}.`] : []),
  };
}

function changesOf(run: Run): string[] {
  if (!run.newsworthy) return [];
  if (!run.change || !run.level) return ['no se pudo evaluar'];
  return [
    ...describeChange(run.change, run.level),
    ...(run.change.sourceBroke ? ['una fuente dejó de responder'] : []),
  ];
}

/** Null when nothing changed. */
export function monitoringNotice(members: readonly { run: Run; subject: SubjectLabel }[]): Notice | null {
  const changed = members
    .map((member) => ({ ...member, changes: changesOf(member.run).join(', ') }))
    .filter(({ changes }) => changes)
    .sort((a, b) => (b.run.exposure ?? 0) - (a.run.exposure ?? 0));
  const [first] = changed;
  if (!first) return null;
  if (changed.length === 1) return runNotice(first.run, first.subject, [`Monitoreo: ${first.changes}.`]);
  const lines = changed.slice(0, NAMES_SHOWN).map(({ subject, changes }) => `${displayName(subject)}: ${changes}.`);
  const rest = changed.length - lines.length;
  return {
    title: `Monitoreo: cambios en ${formatCount(changed.length, 'contribuyente')}`,
    path: '/dashboard',
    ...worded(rest > 0 ? [...lines, `Y ${formatInteger(rest)} más.`] : lines),
  };
}
