import { UNREAD_SOURCE } from '../../../../lib/contracts/known-exposure.ts';
import { formatCount, formatInteger, formatPesos } from '../../../../lib/domain/pesos.ts';
import { LEVEL_LABELS } from '../../../../lib/domain/risk-level.ts';
import type { NewNotification } from '../../accounts/index.ts';
import { displayName, type SubjectRow } from '../../clients/index.ts';
import { describeChange } from './run-change.ts';
import { failedSources, type Run, type SubjectLabel } from './store.ts';

const NAMES_SHOWN = 3;

/** Words a notification both ways: the sentences in `amounts` are left out for those who hide them. */
function worded(before: string[], amounts: string[] = [], after: string[] = []) {
  return {
    message: [...before, ...amounts, ...after].join(' '),
    messageWithoutAmounts: [...before, ...after].join(' '),
  };
}

type Member = { run: Run; subject: SubjectLabel & Pick<SubjectRow, 'credentialState'> };

const CLAVE_TROUBLES: Partial<Record<SubjectRow['credentialState'], string>> = {
  rejected: 'el SII rechazó su clave tributaria',
  unreadable: 'hay que ingresar de nuevo su clave tributaria',
};

/** Why the result may lack recent data. */
const troubleOf = ({ run, subject }: Member): string | undefined =>
  CLAVE_TROUBLES[subject.credentialState] ??
  failedSources(run)
    .map(({ source }) =>
      source === UNREAD_SOURCE ? 'quedan meses por leer en el SII' : 'una fuente dejó de responder',
    )
    .at(-1);

/** The level, pesos and coverage of a finished run, after any `lead` sentences. */
export function wordResult(run: Run, lead: string[] = [], trouble?: string) {
  const warning = trouble ? [`Pueden faltar datos: ${trouble}.`] : [];
  if (!run.level || run.level === 'unknown')
    return worded([...lead, 'Nivel sin determinar: faltan datos para evaluar.'], [], warning);
  const contingent = run.contingentExposure ? [`Contingente: ${formatPesos(run.contingentExposure)}.`] : [];
  return worded(
    [...lead, `Riesgo ${LEVEL_LABELS[run.level].toLowerCase()}.`],
    [
      `Exposición determinada: ${run.exposure === null ? 'sin cuantificar' : formatPesos(run.exposure)}.`,
      ...contingent,
    ],
    [`Períodos comparados: ${run.periodsReconciled} de ${run.periodsInRange}.`, ...warning],
  );
}

export function runNotification(run: Run, subject: Member['subject'], lead: string[] = []): NewNotification {
  const name = displayName(subject) + (run.sample ? ' (ejemplo)' : '');
  const about = { pipelineId: run.id, path: `/contribuyentes/quickview/${run.riskSubjectId}` };
  return run.errorDetails
    ? { ...about, title: `No se pudo evaluar a ${name}`, ...worded([run.errorDetails]) }
    : { ...about, title: name, ...wordResult(run, lead, troubleOf({ run, subject })) };
}

/** Invented pesos are never added to real ones. */
export function batchNotification(members: readonly Member[]): NewNotification {
  const assessed = members.map(({ run }) => run).filter(({ level }) => level);
  const failed = members.length - assessed.length;
  const claves = members.filter(({ subject }) => CLAVE_TROUBLES[subject.credentialState]).length;
  const silent = members.filter(troubleOf).length - claves;
  const sample = assessed.length > 0 && assessed.every((run) => run.sample);
  const known = assessed.filter((run) => run.sample === sample && run.exposure !== null);
  const unknown = assessed.filter((run) => run.exposure === null).length;
  const severe = assessed.filter(({ level }) => level === 'high' || level === 'critical').length;
  const exposure = known.reduce((total, run) => total + (run.exposure ?? 0), 0);
  const counts = [
    formatCount(assessed.length, 'contribuyente evaluado', 'contribuyentes evaluados'),
    severe > 0 && `${formatInteger(severe)} con riesgo alto o crítico`,
    unknown > 0 && `${formatInteger(unknown)} sin datos suficientes`,
    claves > 0 && `${formatInteger(claves)} con la clave rechazada`,
    silent > 0 && `${formatInteger(silent)} con la lectura incompleta`,
    failed > 0 && `${formatInteger(failed)} con error`,
  ].filter(Boolean);
  return {
    title: sample ? 'Cartera de ejemplo evaluada' : 'Evaluación en lote terminada',
    path: '/dashboard',
    subjectIds: members.map(({ run }) => run.riskSubjectId),
    ...worded([`${counts.join(', ')}.`], known.length > 0 ? [`Exposición determinada: ${formatPesos(exposure)}.`] : []),
  };
}

function changesOf(member: Member): string[] {
  const { newsworthy, change, level } = member.run;
  if (!newsworthy) return [];
  const trouble = (!change || change.sourceBroke) && troubleOf(member);
  return [...(change && level ? describeChange(change, level) : ['no se pudo evaluar']), ...(trouble ? [trouble] : [])];
}

/** Null when nothing changed. */
export function monitoringNotification(members: readonly Member[]): NewNotification | null {
  const changed = members
    .map((member) => ({ ...member, changes: changesOf(member).join(', ') }))
    .filter(({ changes }) => changes)
    .sort(
      (a, b) =>
        Number(Boolean(troubleOf(b))) - Number(Boolean(troubleOf(a))) || (b.run.exposure ?? 0) - (a.run.exposure ?? 0),
    );
  const [first] = changed;
  if (!first) return null;
  if (changed.length === 1) {
    // The notification of a run tells its trouble by itself.
    const { change, level } = first.run;
    const found = change && level && describeChange(change, level).join(', ');
    return runNotification(first.run, first.subject, [found ? `Monitoreo: ${found}.` : 'Monitoreo.']);
  }
  const lines = changed.slice(0, NAMES_SHOWN).map(({ subject, changes }) => `${displayName(subject)}: ${changes}.`);
  const rest = changed.length - lines.length;
  return {
    title: `Monitoreo: cambios en ${formatCount(changed.length, 'contribuyente')}`,
    path: '/dashboard',
    subjectIds: changed.map(({ run }) => run.riskSubjectId),
    ...worded(rest > 0 ? [...lines, `Y ${formatInteger(rest)} más.`] : lines),
  };
}
