import type { RiskSubject } from '../../../lib/contracts/risk-subject.ts';
import { STATUS_LABELS } from '../../../lib/domain/pipeline-status.ts';
import { LEVEL_LABELS, SCORE_DISCLAIMER } from '../../../lib/domain/risk-level.ts';
import { formatRut } from '../../../lib/domain/rut.ts';
import { santiagoDate } from '../../../lib/domain/santiago-time.ts';
import { SEGMENT_LABELS, SUBJECT_TYPE_LABELS } from '../../../lib/domain/taxpayer-profile.ts';
import { SAMPLE_LABEL } from '../narrative/caveats.ts';
import { DUE_F29_LABELS, knownExposure, type PortfolioReport, worstFirst } from '../portfolio-report.ts';
import {
  dateCell,
  factSheet,
  numberCell,
  pesosCell,
  type SheetColumn,
  tableSheet,
  textCell,
  writeWorkbook,
  yesNoCell,
} from './workbook.ts';

/** With an unknown level, a count of no findings says nothing. */
const withResult = ({ assessment }: RiskSubject) => (assessment?.level === 'unknown' ? null : assessment);

const COLUMNS: SheetColumn<RiskSubject>[] = [
  { title: 'Contribuyente', width: 44, cell: (subject) => textCell(subject.name) },
  { title: 'RUT', width: 14, cell: (subject) => textCell(formatRut(subject.rut)) },
  { title: 'Nivel', width: 15, cell: (subject) => textCell(LEVEL_LABELS[subject.assessment?.level ?? 'unknown']) },
  { title: 'Puntaje', width: 9, cell: (subject) => numberCell(subject.assessment?.score) },
  { title: 'Exposición determinada', width: 19, cell: (subject) => pesosCell(knownExposure(subject, 'exposure')) },
  {
    title: 'Exposición contingente',
    width: 19,
    cell: (subject) => pesosCell(knownExposure(subject, 'contingentExposure')),
  },
  { title: 'Provisional', width: 12, cell: (subject) => yesNoCell(withResult(subject)?.provisional) },
  { title: 'Hallazgos pendientes', width: 12, cell: (subject) => numberCell(withResult(subject)?.findingCount) },
  { title: 'Hallazgos nuevos', width: 11, cell: (subject) => numberCell(withResult(subject)?.newFindingCount) },
  { title: 'Períodos comparados', width: 12, cell: (subject) => numberCell(subject.assessment?.periodsReconciled) },
  { title: 'Períodos en el rango', width: 12, cell: (subject) => numberCell(subject.assessment?.periodsInRange) },
  { title: 'Fecha de corte', width: 12, cell: (subject) => dateCell(subject.assessment?.asOf) },
  { title: 'Última evaluación', width: 14, cell: ({ status }) => textCell(status && STATUS_LABELS[status]) },
  { title: 'Período por vencer', width: 11, cell: (subject) => textCell(subject.f29.period) },
  { title: 'F29 por vencer', width: 12, cell: (subject) => textCell(DUE_F29_LABELS[subject.f29.state]) },
  { title: 'Datos al', width: 12, cell: ({ dataUpdatedAt }) => dateCell(dataUpdatedAt && santiagoDate(dataUpdatedAt)) },
  { title: 'Tipo', width: 16, cell: ({ riskSubjectType: type }) => textCell(type && SUBJECT_TYPE_LABELS[type]) },
  { title: 'Segmento', width: 18, cell: ({ segment }) => textCell(segment && SEGMENT_LABELS[segment]) },
  { title: 'Actividad', width: 36, cell: (subject) => textCell(subject.activityType) },
  { title: 'Oficina', width: 20, cell: (subject) => textCell(subject.primaryOffice) },
  { title: 'Agregado el', width: 12, cell: (subject) => dateCell(santiagoDate(subject.createdAt)) },
];

const SAMPLE_COLUMN: SheetColumn<RiskSubject> = {
  title: 'Ejemplo',
  width: 28,
  cell: ({ sample }) => textCell(sample ? SAMPLE_LABEL : null),
};

export function portfolioXlsx({ date, subjects }: PortfolioReport): Promise<Uint8Array> {
  const columns = subjects.some((subject) => subject.sample) ? COLUMNS.toSpliced(2, 0, SAMPLE_COLUMN) : COLUMNS;
  return writeWorkbook([
    tableSheet('Cartera', columns, worstFirst(subjects)),
    factSheet('Notas', [
      ['Exportado el', dateCell(date)],
      ['Celdas vacías', textCell('Un monto vacío es desconocido, no cero.')],
      ['Exposiciones', textCell('Incluyen recargos a la fecha de corte. La determinada y la contingente no se suman.')],
      ['Nivel y puntaje', textCell(SCORE_DISCLAIMER)],
    ]),
  ]);
}
