import type { Assessment, F29State, SourceReport } from '../../../lib/contracts/assessment.ts';
import type { Evidence } from '../../../lib/contracts/finding.ts';
import { formatCount } from '../../../lib/domain/pesos.ts';
import { describeProvisional } from '../../../lib/views/provisional-wording.ts';
import { formatKnownPesos, formatLevel, headlineFigures } from './figures.ts';

export const SAMPLE_LABEL = 'Ejemplo con datos inventados';

export const F29_LABELS: Record<F29State, string> = {
  filed: 'Presentado',
  missing: 'No presentado',
  unknown: 'Sin datos',
};

export const SOURCE_OUTCOME_LABELS: Record<SourceReport['outcome'], string> = {
  ok: 'Respondió',
  empty: 'Sin datos',
  failed: 'Falló',
  skipped: 'No se consultó',
};

export const evidencePlace = ({ file, line }: Evidence): string => (line ? `${file}, línea ${line}` : file);

export const provisionalNotice = ({ exposure }: Assessment): string | null => describeProvisional(exposure);

/** The result without the analyst's explanations, which always stands beside the reviewed one. */
export function unreviewedNotice(assessment: Assessment): string | null {
  const { unreviewed, findings } = assessment;
  if (!unreviewed) return null;
  const explained = findings.filter((finding) => finding.explained).length;
  const { determined, contingent } = headlineFigures({
    ...assessment,
    ...unreviewed,
    findings: findings.map((finding) => ({ ...finding, explained: null })),
  });
  return (
    `Las cifras excluyen ${formatCount(explained, 'hallazgo explicado', 'hallazgos explicados')}. ` +
    `Sin esa revisión: exposición determinada ${formatKnownPesos(determined)}; ` +
    `contingente ${formatKnownPesos(contingent)}; nivel ${formatLevel(unreviewed)}.`
  );
}

export const LIMITS = [
  'Compara con los F29 disponibles el registro de compras y ventas y, si están cargados, los honorarios y el libro de remuneraciones. De los pagos solo ve la tabla de giros, si está cargada. No ve la contabilidad, los documentos en papel que no estén en el registro ni el impuesto a la renta anual.',
  'Los recargos suponen un pago voluntario en la fecha de corte, antes de cualquier condonación. No incluyen sanciones por conductas dolosas.',
  'Un período prescribe a los tres años de su vencimiento, o a los seis si no se declaró (Código Tributario, art. 200). No se consideran citaciones ni otros actos que extiendan el plazo.',
  'No están verificados contra un giro del SII el conteo de meses de la multa ni el día desde el que corre el interés cuando el vencimiento se traslada; tampoco la escala de multas del PPM, que un PPM se siga debiendo tras el F22 de su año, ni los recargos de un giro. El monto que gire el SII puede diferir.',
  'Un hallazgo describe una diferencia entre documentos: no atribuye intención ni reemplaza el juicio de un profesional.',
];
