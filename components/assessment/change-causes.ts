import type { AssessmentChanges } from '@/lib/contracts/assessment';
import { formatDate } from '@/lib/domain/calendar-date';
import { describeOutdated } from '@/lib/domain/outdated';
import { formatPeriodRuns, formatPeriodShort } from '@/lib/domain/period';

/** Each list of findings, and what to call one of them or several. */
export const CHANGE_GROUPS = [
  ['new', 'hallazgo nuevo', 'hallazgos nuevos'],
  ['changed', 'hallazgo que cambió', 'hallazgos que cambiaron'],
  [
    'uncheckable',
    'hallazgo que ya no se puede revisar: faltan sus datos',
    'hallazgos que ya no se pueden revisar: faltan sus datos',
  ],
  ['resolved', 'hallazgo resuelto', 'hallazgos resueltos'],
  ['explained', 'hallazgo explicado', 'hallazgos explicados'],
  ['withdrawn', 'explicación retirada', 'explicaciones retiradas'],
  [
    'lapsed',
    'explicación que dejó de valer: cambiaron sus datos',
    'explicaciones que dejaron de valer: cambiaron sus datos',
  ],
  ['prescribed', 'hallazgo que prescribió', 'hallazgos que prescribieron'],
  ['unprescribed', 'hallazgo aún sin prescribir a esta fecha', 'hallazgos aún sin prescribir a esta fecha'],
  [
    'goneByRules',
    'hallazgo que no aparece con la otra versión de las reglas',
    'hallazgos que no aparecen con la otra versión de las reglas',
  ],
  ['goneByDate', 'hallazgo que no aparece a esta fecha de corte', 'hallazgos que no aparecen a esta fecha de corte'],
] as const;

/** What differs besides the findings, a sentence each. */
export function changeCauses(changes: AssessmentChanges): string[] {
  const { periodsLost, periodsGained, rulesVersion, asOf, inputs } = changes;
  const months = (periods: string[]) => formatPeriodRuns(periods, formatPeriodShort);
  const toldByFindings = changes.explained.length + changes.withdrawn.length > 0;
  const changedInputs = inputs.filter((input) => input !== 'explanations' || !toldByFindings);
  const sentences = [
    CHANGE_GROUPS.every(([group]) => changes[group].length === 0) && 'Los hallazgos son los mismos.',
    changedInputs.length > 0 && `Entre ambas ${describeOutdated(changedInputs)}.`,
    periodsLost.length > 0 && `Ya no se puede comparar: ${months(periodsLost)}.`,
    periodsGained.length > 0 && `Ahora se compara también: ${months(periodsGained)}.`,
    rulesVersion && `Las reglas pasaron de la versión ${rulesVersion.from} a la ${rulesVersion.to}.`,
    asOf &&
      `La fecha de corte pasó del ${formatDate(asOf.from)} al ${formatDate(asOf.to)}, y los recargos dependen de ella.`,
  ];
  return sentences.flatMap((sentence) => sentence || []);
}
