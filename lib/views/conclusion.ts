import type { Assessment } from '../contracts/assessment.ts';
import { unreadMonths } from '../contracts/known-exposure.ts';
import { formatCount, formatPesos } from '../domain/pesos.ts';
import { TAX_LABELS } from '../domain/taxes.ts';
import { anyCompared, hasUnquantifiedDebt, openFindings } from './figures.ts';
import { sentences } from './model.ts';
import { notCheckedOf, notCheckedSentence } from './not-checked.ts';
import { describePunctuality, NOTHING_COMPARED, returnsAlone } from './returns-wording.ts';

export interface Conclusion {
  headline: string;
  detail: string;
}

/** `IVA`, `retención de honorarios`. */
const inSentence = (label: string): string => label.replace(/^\p{Lu}(?=\p{Ll})/u, (first) => first.toLowerCase());

function debtDetail({ exposure }: Assessment): string {
  const { tax, total } = exposure.overall.determined;
  if (tax === 0) return 'Son multas y recargos por declaraciones que faltan o se presentaron tarde.';
  const taxes = exposure.byTax.flatMap(({ tax, determined }) =>
    determined.tax > 0 ? `${formatPesos(determined.tax)} de ${inSentence(TAX_LABELS[tax])}` : [],
  );
  const surcharges = total > tax ? `, más ${formatPesos(total - tax)} de reajuste, intereses y multas` : '';
  return `Son ${new Intl.ListFormat('es').format(taxes)}, según sus propios registros${surcharges}.`;
}

function verdictOf(assessment: Assessment): [headline: string, detail: string] {
  const { determined, contingent } = assessment.exposure.overall;
  const { overstatedCarryForward } = assessment.exposure;
  const alone = returnsAlone(assessment);
  const unread = unreadMonths(assessment.sources);
  if (assessment.level === 'unknown' && unread)
    return ['Faltan meses por leer para concluir.', 'Eso no significa que no haya deuda: aún no se puede saber.'];
  if (assessment.level === 'unknown')
    return alone
      ? [`${describePunctuality(alone)}.`, '']
      : [
          'No hay datos suficientes para concluir.',
          'Ningún período se pudo comparar con su F29. Eso no significa que no haya deuda: aún no se puede saber.',
        ];
  const inPart = hasUnquantifiedDebt(assessment) || !anyCompared(assessment) || unread;
  if (determined.total > 0)
    return [
      `El SII podría cobrar ${inPart ? 'al menos ' : ''}${formatPesos(determined.total)}.`,
      debtDetail(assessment),
    ];
  if (hasUnquantifiedDebt(assessment))
    return ['Hay incumplimientos que aún no se pueden cuantificar.', 'Faltan registros para calcular su impuesto.'];
  if (!anyCompared(assessment))
    return ['Hay hallazgos, pero faltan datos para calcular la deuda.', 'Ningún período se pudo comparar con su F29.'];
  if (overstatedCarryForward > 0)
    return [
      `El remanente de crédito está sobrestimado en ${formatPesos(overstatedCarryForward)}.`,
      'Aún no hay IVA adeudado: nacerá, con recargos, en el mes en que ese remanente se use.',
    ];
  if (openFindings(assessment, 'determined').length > 0)
    return ['Hay diferencias que corregir, sin deuda por ahora.', 'Los registros contradicen lo declarado.'];
  if (contingent.total > 0)
    return [
      `Hay ${formatPesos(contingent.total)} en riesgo, sin deuda determinada.`,
      'Ese monto se adeuda solo si los hechos que hay que aclarar resultan en contra del contribuyente.',
    ];
  if (openFindings(assessment, 'contingent').length > 0)
    return [
      'Hay documentos que aclarar, sin deuda determinada.',
      'Aun corrigiéndolos, hoy no resulta impuesto por pagar.',
    ];
  if (assessment.findings.some((finding) => finding.class !== 'signal'))
    return ['No quedan diferencias pendientes.', 'Las que se encontraron están explicadas o prescritas.'];
  // A signal may itself be a difference, such as exempt sales left out.
  if (openFindings(assessment, 'signal').length > 0) return ['No se encontró deuda en lo revisado.', ''];
  if (notCheckedOf(assessment).length > 0)
    return ['No se encontró deuda en lo revisado.', 'Lo que se pudo comparar no muestra diferencias.'];
  return ['No se encontró deuda.', 'En los períodos comparados, los registros respaldan lo declarado.'];
}

/** What a partner reads first: one sentence, and the few that qualify it. */
export function conclusionOf(assessment: Assessment): Conclusion {
  const [headline, verdict] = verdictOf(assessment);
  const { determined, contingent } = assessment.exposure.overall;
  const signals = openFindings(assessment, 'signal').length;
  const unreconciled = assessment.coverage.filter(({ reconciled }) => !reconciled).length;
  const detail = sentences(
    verdict,
    unreadMonths(assessment.sources),
    returnsAlone(assessment) && NOTHING_COMPARED,
    determined.total > 0 &&
      contingent.total > 0 &&
      `Aparte, ${formatPesos(contingent.total)} dependen de hechos que hay que aclarar.`,
    signals > 0 && `Hay ${formatCount(signals, 'señal', 'señales')} que conviene revisar, sin efecto en la exposición.`,
    anyCompared(assessment) &&
      unreconciled > 0 &&
      `La conclusión no cubre ${formatCount(unreconciled, 'período')} que no se ${unreconciled === 1 ? 'pudo' : 'pudieron'} comparar.`,
    notCheckedSentence(assessment),
  );
  return { headline, detail };
}
