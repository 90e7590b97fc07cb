import type { Assessment } from '../../../lib/contracts/assessment.ts';
import { formatCount, formatPesos } from '../../../lib/domain/pesos.ts';
import { hasUnquantifiedDebt, openFindings, reconciledCount } from './figures.ts';

export interface Conclusion {
  headline: string;
  detail: string;
}

function verdictOf(assessment: Assessment): [headline: string, detail: string] {
  const { determined, contingent, other, overstatedCarryForward } = assessment.exposure;
  const noDebt = 'No hay IVA adeudado en los períodos conciliados';
  if (assessment.level === 'unknown')
    return [
      'No hay datos suficientes para concluir.',
      'Ningún período se pudo conciliar con su F29. Eso no significa que no haya deuda: aún no se puede saber.',
    ];
  if (determined.total > 0)
    return [
      `El SII podría cobrar ${hasUnquantifiedDebt(assessment) ? 'al menos ' : ''}${formatPesos(determined.total)}.`,
      determined.tax > 0
        ? `Son ${formatPesos(determined.tax)} de IVA que, según sus propios registros, el contribuyente dejó de declarar, más ${formatPesos(determined.total - determined.tax)} de reajuste, intereses y multas.`
        : 'Son multas por declaraciones que faltan, aunque de ellas no resulta IVA por pagar.',
    ];
  if (hasUnquantifiedDebt(assessment))
    return ['Hay incumplimientos que aún no se pueden cuantificar.', 'Faltan registros para calcular su impuesto.'];
  if (reconciledCount(assessment) === 0)
    return ['Hay hallazgos, pero faltan datos para calcular el IVA.', 'Ningún período se pudo conciliar con su F29.'];
  if (other > 0)
    return [
      `El SII podría cobrar ${formatPesos(other)} en otras obligaciones.`,
      `${noDebt}: el monto viene de PPM, retenciones o declaraciones fuera de plazo.`,
    ];
  if (overstatedCarryForward > 0)
    return [
      `El remanente de crédito está sobrestimado en ${formatPesos(overstatedCarryForward)}.`,
      'Aún no hay IVA adeudado: nacerá, con recargos, en el mes en que ese remanente se use.',
    ];
  if (openFindings(assessment, 'determined').length > 0)
    return ['Hay diferencias que corregir, sin IVA adeudado por ahora.', 'Los registros contradicen lo declarado.'];
  if (contingent.total > 0)
    return [
      `Hay ${formatPesos(contingent.total)} en riesgo, sin deuda determinada.`,
      'Ese monto se adeuda solo si los hechos que hay que aclarar resultan en contra del contribuyente.',
    ];
  if (openFindings(assessment, 'contingent').length > 0)
    return ['Hay documentos que aclarar, sin deuda determinada.', 'Aun corrigiéndolos, hoy no resulta IVA por pagar.'];
  if (assessment.findings.some((finding) => finding.class !== 'signal'))
    return ['No quedan diferencias pendientes.', 'Las que se encontraron están explicadas o prescritas.'];
  return ['No se encontró IVA adeudado.', 'En los períodos conciliados, los registros respaldan lo declarado.'];
}

/** What a partner reads first: one sentence, and the few that qualify it. */
export function conclusionOf(assessment: Assessment): Conclusion {
  const [headline, verdict] = verdictOf(assessment);
  const { determined, contingent } = assessment.exposure;
  const signals = openFindings(assessment, 'signal').length;
  const reconciled = reconciledCount(assessment);
  const unreconciled = assessment.coverage.length - reconciled;
  const sentences = [
    verdict,
    determined.total > 0 &&
      contingent.total > 0 &&
      `Aparte, ${formatPesos(contingent.total)} dependen de hechos que hay que aclarar.`,
    signals > 0 && `Hay ${formatCount(signals, 'señal', 'señales')} que conviene revisar, sin efecto en la exposición.`,
    reconciled > 0 &&
      unreconciled > 0 &&
      `La conclusión no cubre ${formatCount(unreconciled, 'período')} que no se ${unreconciled === 1 ? 'pudo' : 'pudieron'} conciliar.`,
  ];
  return { headline, detail: sentences.filter(Boolean).join(' ') };
}
