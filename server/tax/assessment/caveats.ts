import { formatDate } from '../../../lib/domain/calendar-date.ts';
import { addMonths, formatPeriod, formatPeriodRuns, formatSemester, isPeriod } from '../../../lib/domain/period.ts';
import { formatPesos } from '../../../lib/domain/pesos.ts';
import type { Conclusion } from '../engine/examine.ts';
import { enumerate } from '../engine/wording.ts';
import type { Facts } from '../facts/facts.ts';
import { isReconciled, type Month } from '../facts/month.ts';
import { TABLES } from '../parameters/definitions.ts';
import { replayOf, type Step } from '../taxes/iva/replay/replay.ts';
import { pendingOverstatements } from '../taxes/iva/replay/results.ts';

function provisionalCaveats({ parameters }: Facts): string[] {
  const tables = [...parameters.lacking]
    .sort()
    .map(([table, key]) => `${TABLES[table].title} desde ${isPeriod(key) ? formatPeriod(key) : key}`);
  if (tables.length === 0) return [];
  const semester = tables.length === 1 && parameters.lacking.get('interest');
  if (semester)
    return [
      `Los intereses del ${formatSemester(semester)} son provisionales: usan la última tasa conocida. El impuesto y las multas no dependen de ella.`,
    ];
  return [
    `La exposición es provisional: faltan valores de ${enumerate(tables)}, y se usó el más cercano que se conoce. ` +
      'Un administrador puede agregarlos en Parámetros.',
  ];
}

const overstatementCaveats = (steps: readonly Step[]): string[] =>
  pendingOverstatements(steps).map(({ month, amount, next }) => {
    const needed = next?.month.f29 === 'missing' ? 'los registros completos' : 'el F29';
    return (
      `El remanente declarado en ${formatPeriod(month.period)} está sobrestimado en ${formatPesos(amount)}. ` +
      `Para saber si ya se convirtió en impuesto, carga ${needed} de ${formatPeriod(addMonths(month.period, 1))}` +
      `${next?.month.notYetDue ? ' cuando se presente' : ''}.`
    );
  });

/** What the reader must know before relying on the figures. */
export function caveatsOf(facts: Facts, conclusion: Conclusion): string[] {
  const { runs, debts } = conclusion;
  const steps = replayOf(facts, conclusion);
  const about = (months: readonly Month[], word: (periods: string) => string) =>
    months.length > 0 ? [word(formatPeriodRuns(months.map(({ period }) => period)))] : [];
  const { months, laterPeriods } = facts;
  const lastReplayed = steps.findLastIndex(({ figures }) => figures);
  const breaks = steps.slice(steps.findIndex(({ figures }) => figures) + 1, Math.max(0, lastReplayed));
  const unbacked = (month: Month) => month.declared !== null && !isReconciled(month);
  return [
    ...about(
      months.filter(({ asksCategory, absence, notYetDue }) => asksCategory && absence && !notYetDue),
      (periods) =>
        `No presentó el F29 de ${periods}. Si solo emite boletas de honorarios puede que no deba hacerlo: indica su categoría en la Ficha.`,
    ),
    ...(months.some(isReconciled)
      ? []
      : ['Ningún mes tiene a la vez sus ventas, sus compras y su F29, así que no se puede descartar una deuda.']),
    ...runs.flatMap(({ rule, failure }) =>
      failure ? `La revisión «${rule.title}» no se pudo ejecutar (${failure}).` : [],
    ),
    ...provisionalCaveats(facts),
    ...about(
      months.filter((month) => month.f29 === 'filed' && !month.declared),
      (periods) => `El F29 de ${periods} puede estar mal leído, así que no genera deuda. Revísalo y vuelve a cargarlo.`,
    ),
    ...about(
      months.filter((month) => month.f29 === 'missing' && !isReconciled(month)),
      (periods) => `La exposición no incluye el impuesto de ${periods}: no hay F29 y falta un registro completo.`,
    ),
    ...about(
      months.filter(unbacked),
      (periods) => `Parte del F29 de ${periods} se aceptó sin compararla, porque falta un registro completo.`,
    ),
    ...about(
      breaks.filter(({ figures }) => !figures).map(({ month }) => month),
      (periods) => `El recálculo omite ${periods}, y se reanuda con el remanente declarado después.`,
    ),
    ...[
      ...new Map(
        debts
          .filter((debt) => debt.class === 'determined' && facts.asOf <= debt.dueOn)
          .map((debt) => [debt.period, debt.dueOn]),
      ),
    ].map(
      ([period, dueOn]) =>
        `Lo adeudado por ${formatPeriod(period)} aún no tiene recargos: se evitan si se paga a más tardar el ${formatDate(dueOn)}.`,
    ),
    ...overstatementCaveats(steps),
    ...(laterPeriods.length > 0
      ? [`No se evaluó ${formatPeriodRuns(laterPeriods)}, por ser posterior a la fecha de corte.`]
      : []),
  ];
}
