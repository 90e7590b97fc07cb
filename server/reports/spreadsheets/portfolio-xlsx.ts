import type { RiskSubject } from '../../../lib/contracts/risk-subject.ts';
import { describeOutdated } from '../../../lib/domain/outdated.ts';
import { STATUS_LABELS } from '../../../lib/domain/pipeline-status.ts';
import { LEVEL_LABELS, SCORE_DISCLAIMER } from '../../../lib/domain/risk-level.ts';
import { formatRut } from '../../../lib/domain/rut.ts';
import { santiagoDate } from '../../../lib/domain/santiago-time.ts';
import { SEGMENT_LABELS, SUBJECT_TYPE_LABELS } from '../../../lib/domain/taxpayer-profile.ts';
import {
  type Column,
  dateCell,
  numberCell,
  pesosCell,
  SAMPLE_LABEL,
  table,
  yesNoCell,
} from '../../../lib/views/model.ts';
import { FILING_LABELS } from '../../../lib/views/standing-words.ts';
import { knownExposure, type PortfolioReport, taxesOf, totalsByTax, worstFirst } from '../portfolio-report.ts';
import { factSheet, tableSheet, writeWorkbook } from './workbook.ts';

/** With an unknown level, a count of no findings says nothing. */
const withResult = ({ assessment }: RiskSubject) => (assessment?.level === 'unknown' ? null : assessment);

const COLUMNS: Column<RiskSubject>[] = [
  { title: 'Contribuyente', width: 44, cell: (subject) => subject.name },
  { title: 'RUT', width: 14, cell: (subject) => formatRut(subject.rut) },
  { title: 'Nivel', width: 15, cell: (subject) => LEVEL_LABELS[subject.assessment?.level ?? 'unknown'] },
  { title: 'Puntaje', width: 9, cell: (subject) => numberCell(subject.assessment?.score) },
  { title: 'Exposición determinada', width: 19, cell: (subject) => pesosCell(knownExposure(subject, 'exposure')) },
  {
    title: 'Exposición contingente',
    width: 19,
    cell: (subject) => pesosCell(knownExposure(subject, 'contingentExposure')),
  },
  {
    title: 'Desactualizada porque',
    width: 26,
    cell: ({ assessment }) => describeOutdated(assessment?.outdated ?? []) || null,
  },
  { title: 'Provisional', width: 12, cell: (subject) => yesNoCell(withResult(subject)?.provisional) },
  { title: 'Hallazgos pendientes', width: 12, cell: (subject) => numberCell(withResult(subject)?.findingCount) },
  { title: 'Hallazgos nuevos', width: 11, cell: (subject) => numberCell(withResult(subject)?.newFindingCount) },
  { title: 'Períodos comparados', width: 12, cell: (subject) => numberCell(subject.assessment?.periodsReconciled) },
  { title: 'Períodos en el rango', width: 12, cell: (subject) => numberCell(subject.assessment?.periodsInRange) },
  { title: 'Fecha de corte', width: 12, cell: (subject) => dateCell(subject.assessment?.asOf) },
  { title: 'Última evaluación', width: 14, cell: ({ status }) => status && STATUS_LABELS[status] },
  { title: 'Lectura incompleta', width: 26, cell: ({ sourceFailure }) => sourceFailure },
  {
    title: 'Al día con sus F29',
    width: 11,
    cell: ({ filing }) => yesNoCell(filing.upToDate || (filing.state === 'unknown' ? null : false)),
  },
  { title: 'Período del F29', width: 11, cell: ({ filing }) => filing.period },
  { title: 'Estado del F29', width: 20, cell: ({ filing }) => FILING_LABELS[filing.state] },
  { title: 'Datos hasta', width: 11, cell: ({ covered }) => covered?.period },
  { title: 'Meses sin datos desde entonces', width: 16, cell: ({ covered }) => numberCell(covered?.monthsSince) },
  {
    title: 'Última carga',
    width: 12,
    cell: ({ dataUpdatedAt }) => dateCell(dataUpdatedAt && santiagoDate(dataUpdatedAt)),
  },
  { title: 'Tipo', width: 16, cell: ({ riskSubjectType: type }) => type && SUBJECT_TYPE_LABELS[type] },
  { title: 'Segmento', width: 18, cell: ({ segment }) => segment && SEGMENT_LABELS[segment] },
  { title: 'Actividad', width: 36, cell: (subject) => subject.activityType },
  { title: 'Oficina', width: 20, cell: (subject) => subject.primaryOffice },
  { title: 'Agregado el', width: 12, cell: (subject) => dateCell(santiagoDate(subject.createdAt)) },
];

const SAMPLE_COLUMN: Column<RiskSubject> = {
  title: 'Ejemplo',
  width: 28,
  cell: ({ sample }) => (sample ? SAMPLE_LABEL : null),
};

const taxColumn = ([label]: [string, number]): Column<RiskSubject> => ({
  title: `Determinada: ${label}`,
  width: 19,
  cell: (subject) => pesosCell(knownExposure(subject, 'exposure') === null ? null : (taxesOf(subject).get(label) ?? 0)),
});

export function portfolioXlsx({ date, subjects }: PortfolioReport): Promise<Uint8Array> {
  const columns = subjects.some((subject) => subject.sample) ? COLUMNS.toSpliced(2, 0, SAMPLE_COLUMN) : COLUMNS;
  return writeWorkbook([
    tableSheet(table('Cartera', worstFirst(subjects), [...columns, ...totalsByTax(subjects).map(taxColumn)])),
    factSheet('Notas', [
      ['Exportado el', dateCell(date)],
      ['Celdas vacías', 'Un monto vacío es desconocido, no cero.'],
      ['Exposiciones', 'Incluyen recargos a la fecha de corte. La determinada y la contingente no se suman.'],
      ['Nivel y puntaje', SCORE_DISCLAIMER],
    ]),
  ]);
}
