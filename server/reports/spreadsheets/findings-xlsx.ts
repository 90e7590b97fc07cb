import type { Charges } from '../../../lib/contracts/assessment.ts';
import type { Evidence, Finding } from '../../../lib/contracts/finding.ts';
import { exposureByTax } from '../../../lib/contracts/known-exposure.ts';
import { AREA_TITLES, CLASS_LABELS } from '../../../lib/domain/finding-labels.ts';
import { formatInteger } from '../../../lib/domain/pesos.ts';
import { LEVEL_LABELS, SCORE_DISCLAIMER } from '../../../lib/domain/risk-level.ts';
import { formatRut } from '../../../lib/domain/rut.ts';
import { santiagoDate } from '../../../lib/domain/santiago-time.ts';
import { notCheckedSentence } from '../../../lib/views/not-checked.ts';
import type { OpenAssessment } from '../../tax/stored/assessment.ts';
import type { AssessmentReport } from '../assessment-report.ts';
import { planSheets } from '../corrections/plan-xlsx.ts';
import { SAMPLE_LABEL, unreviewedNotice } from '../narrative/caveats.ts';
import { CHARGE_PARTS, formatCoverage, headlineFigures } from '../narrative/figures.ts';
import { fairShare } from '../narrative/finding-groups.ts';
import { debtsSheet } from './debts-sheet.ts';
import { evidenceColumns, withRestNoted } from './evidence-columns.ts';
import { evidenceFitsSpreadsheet, MOST_EVIDENCE_ROWS } from './evidence-limit.ts';
import { notCheckedSheet } from './not-checked-sheet.ts';
import { replaySheets } from './replay-sheets.ts';
import {
  dateCell,
  type Fact,
  factSheet,
  numberCell,
  pesosCell,
  type SheetColumn,
  tableSheet,
  textCell,
  type Worksheet,
  writeWorkbook,
} from './workbook.ts';

/** A finding's number joins it to its evidence. */
type NumberedFinding = Finding & { number: number };

interface EvidenceRow {
  finding: NumberedFinding;
  item: Evidence;
}

const stateOf = (finding: Finding) =>
  finding.explained ? 'Explicado' : finding.prescribed ? 'Prescrito' : 'Pendiente';

const amountOf = ({ quantified, amount, class: findingClass }: Finding) =>
  quantified && (amount !== 0 || findingClass !== 'signal') ? amount : null;

const FINDING_COLUMNS: SheetColumn<NumberedFinding>[] = [
  { title: 'N°', width: 6, cell: (finding) => numberCell(finding.number) },
  { title: 'Hallazgo', width: 40, cell: (finding) => textCell(finding.title) },
  { title: 'Clase', width: 13, cell: (finding) => textCell(CLASS_LABELS[finding.class]) },
  { title: 'Área', width: 18, cell: (finding) => textCell(AREA_TITLES[finding.area]) },
  { title: 'Período', width: 10, cell: (finding) => textCell(finding.period) },
  { title: 'Monto', width: 18, cell: (finding) => pesosCell(amountOf(finding)) },
  { title: 'Estado', width: 11, cell: (finding) => textCell(stateOf(finding)) },
  { title: 'Puntos', width: 8, cell: (finding) => numberCell(finding.scoreContribution, '0.0') },
  { title: 'Respaldos', width: 11, cell: (finding) => numberCell(finding.evidenceCount) },
  { title: 'Detalle', width: 80, cell: (finding) => textCell(finding.message) },
  { title: 'Qué hacer', width: 60, cell: (finding) => textCell(finding.nextStep) },
  { title: 'Puede deberse a', width: 60, cell: (finding) => textCell(finding.innocentCauses.join(' ')) },
  { title: 'Base legal', width: 36, cell: (finding) => textCell(finding.basis) },
  { title: 'Explicación', width: 40, cell: ({ explained }) => textCell(explained?.note) },
  { title: 'Explicado por', width: 20, cell: ({ explained }) => textCell(explained?.by) },
  { title: 'Explicado el', width: 12, cell: ({ explained }) => dateCell(explained && santiagoDate(explained.at)) },
  { title: 'Regla', width: 26, cell: (finding) => textCell(finding.rule) },
];

const EVIDENCE_COLUMNS: SheetColumn<EvidenceRow>[] = [
  { title: 'N° de hallazgo', width: 9, cell: ({ finding }) => numberCell(finding.number) },
  { title: 'Hallazgo', width: 34, cell: ({ finding }) => textCell(finding.title) },
  ...evidenceColumns('Monto observado'),
];

function summarySheet({ assessment, name, sample, currency }: AssessmentReport): Worksheet {
  const figures = headlineFigures(assessment);
  const { determined, contingent, audit } = assessment.exposure.overall;
  const parts = (title: string, charges: Charges, known: number | null) =>
    CHARGE_PARTS.map(
      ([part, partTitle]): Fact => [
        `${title}: ${partTitle.toLowerCase()}`,
        pesosCell(known === null ? null : charges[part]),
      ],
    );
  const taxes = (title: string, of: 'determined' | 'contingent') =>
    exposureByTax(assessment.exposure)
      .filter((tax) => tax[of].total > 0)
      .map((tax): Fact => [`${title}, de ${tax.label}`, pesosCell(tax[of].total)]);
  const notices = [
    sample && SAMPLE_LABEL,
    currency,
    unreviewedNotice(assessment),
    !evidenceFitsSpreadsheet(assessment) &&
      `La planilla trae hasta ${formatInteger(MOST_EVIDENCE_ROWS)} respaldos. Cada hallazgo recortado lo dice en su última fila.`,
    ...assessment.notices,
  ];
  return factSheet('Resumen', [
    ['Contribuyente', textCell(name)],
    ['RUT', textCell(formatRut(assessment.rut))],
    ['Fecha de corte', dateCell(assessment.asOf)],
    ['Nivel', textCell(LEVEL_LABELS[assessment.level])],
    ['Puntaje', numberCell(assessment.score)],
    ['Cobertura', textCell(formatCoverage(assessment))],
    ...parts('Exposición determinada', determined, figures.determined),
    ...taxes('Determinada', 'determined'),
    ...parts('Exposición contingente', contingent, figures.contingent),
    ...taxes('Contingente', 'contingent'),
    ['Determinada, en una fiscalización', pesosCell(figures.determined === null ? null : audit.total)],
    ['Remanente sobrestimado', pesosCell(figures.overstatedCarryForward)],
    ['Alcance', textCell(notCheckedSentence(assessment))],
    ['Versión de las reglas', textCell(assessment.rulesVersion)],
    ...notices.flatMap((notice): Fact[] => (notice ? [['Aviso', textCell(notice)]] : [])),
    ['Celdas vacías', textCell('Un monto vacío es desconocido o no aplica: no es cero.')],
    [
      'Montos de los hallazgos',
      textCell('No suman la exposición. La suman las filas de «Deudas», cuyo IVA sale de «Recálculo».'),
    ],
    ['Nivel y puntaje', textCell(SCORE_DISCLAIMER)],
  ]);
}

export function findingsXlsx(report: AssessmentReport, evidenceOf: OpenAssessment['evidenceOf']): Promise<Uint8Array> {
  const findings = report.assessment.findings.map((finding, index) => ({ ...finding, number: index + 1 }));
  const perFinding = fairShare(
    findings.map((finding) => finding.evidenceCount),
    MOST_EVIDENCE_ROWS,
  );
  const evidence = findings.flatMap((finding) =>
    withRestNoted(evidenceOf(finding.id, 0, perFinding), finding.evidenceCount, finding.period).map((item) => ({
      finding,
      item,
    })),
  );
  return writeWorkbook([
    summarySheet(report),
    tableSheet('Hallazgos', FINDING_COLUMNS, findings),
    tableSheet('Respaldos', EVIDENCE_COLUMNS, evidence),
    ...replaySheets(report.assessment),
    debtsSheet(report.assessment),
    ...planSheets(report.assessment.corrections),
    notCheckedSheet(report.assessment),
  ]);
}
