import type { Charges } from '../../../lib/contracts/assessment.ts';
import type { Evidence, Finding } from '../../../lib/contracts/finding.ts';
import { knownExposure } from '../../../lib/contracts/known-exposure.ts';
import { AREA_TITLES, CLASS_LABELS } from '../../../lib/domain/finding-labels.ts';
import { formatInteger } from '../../../lib/domain/pesos.ts';
import { LEVEL_LABELS, SCORE_DISCLAIMER } from '../../../lib/domain/risk-level.ts';
import { formatRut } from '../../../lib/domain/rut.ts';
import { santiagoDate } from '../../../lib/domain/santiago-time.ts';
import { TAX_LABELS } from '../../../lib/domain/taxes.ts';
import { type AssessmentReport, warningsOf } from '../../../lib/views/assessment-report.ts';
import { debtsTable } from '../../../lib/views/debts.ts';
import {
  evidenceColumns,
  evidenceFitsSpreadsheet,
  MOST_EVIDENCE_ROWS,
  withRestNoted,
} from '../../../lib/views/evidence-sheet.ts';
import { CHARGE_PARTS, coverageOf, describeCoverage, headlineFigures } from '../../../lib/views/figures.ts';
import { fairShare, findingAmount } from '../../../lib/views/findings.ts';
import { type Column, dateCell, type Fact, numberCell, pesosCell, table } from '../../../lib/views/model.ts';
import { notCheckedOf, notCheckedSentence, uncheckedTable } from '../../../lib/views/not-checked.ts';
import { planSheets } from '../../../lib/views/plan-report.ts';
import { replaySheets } from '../../../lib/views/replay.ts';
import type { Assessed } from '../../tax/assessment/assess.ts';
import { boxesOf } from '../../tax/forms/f29/lines.ts';
import { factSheet, tableSheet, writeWorkbook } from './workbook.ts';

/** A finding's number joins it to its evidence. */
type NumberedFinding = Finding & { number: number };

interface EvidenceRow {
  finding: NumberedFinding;
  item: Evidence;
}

const stateOf = (finding: Finding) =>
  finding.explained ? 'Explicado' : finding.prescribed ? 'Prescrito' : 'Pendiente';

const FINDING_COLUMNS: Column<NumberedFinding>[] = [
  { title: 'N°', width: 6, cell: (finding) => numberCell(finding.number) },
  { title: 'Hallazgo', width: 40, cell: (finding) => finding.title },
  { title: 'Clase', width: 13, cell: (finding) => CLASS_LABELS[finding.class] },
  { title: 'Área', width: 18, cell: (finding) => AREA_TITLES[finding.area] },
  { title: 'Período', width: 10, cell: (finding) => finding.period },
  { title: 'Monto', width: 18, cell: findingAmount },
  { title: 'Estado', width: 11, cell: (finding) => stateOf(finding) },
  { title: 'Puntos', width: 8, cell: (finding) => numberCell(finding.scoreContribution, '0.0') },
  { title: 'Respaldos', width: 11, cell: (finding) => numberCell(finding.evidenceCount) },
  { title: 'Detalle', width: 80, cell: (finding) => finding.message },
  { title: 'Qué hacer', width: 60, cell: (finding) => finding.nextStep },
  { title: 'Puede deberse a', width: 60, cell: (finding) => finding.innocentCauses.join(' ') },
  { title: 'Base legal', width: 36, cell: (finding) => finding.basis },
  { title: 'Explicación', width: 40, cell: ({ explained }) => explained?.note },
  { title: 'Explicado por', width: 20, cell: ({ explained }) => explained?.by },
  { title: 'Explicado el', width: 12, cell: ({ explained }) => dateCell(explained && santiagoDate(explained.at)) },
  { title: 'Regla', width: 26, cell: (finding) => finding.rule },
];

const EVIDENCE_COLUMNS: Column<EvidenceRow>[] = [
  { title: 'N° de hallazgo', width: 9, cell: ({ finding }) => numberCell(finding.number) },
  { title: 'Hallazgo', width: 34, cell: ({ finding }) => finding.title },
  ...evidenceColumns('Monto observado'),
];

function summarySheet(report: AssessmentReport) {
  const { assessment, name } = report;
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
    assessment.exposure.byTax
      .filter((tax) => tax[of].total > 0)
      .map((tax): Fact => [`${title}, de ${TAX_LABELS[tax.tax]}`, pesosCell(tax[of].total)]);
  const warnings = [
    ...warningsOf(report),
    !evidenceFitsSpreadsheet(assessment) &&
      `La planilla trae hasta ${formatInteger(MOST_EVIDENCE_ROWS)} respaldos. Cada hallazgo recortado lo dice en su última fila.`,
    ...assessment.caveats,
  ];
  return factSheet('Resumen', [
    ['Contribuyente', name],
    ['RUT', formatRut(assessment.rut)],
    ['Fecha de corte', dateCell(assessment.asOf)],
    ['Nivel', LEVEL_LABELS[assessment.level]],
    ['Puntaje', numberCell(assessment.score)],
    ['Cobertura', describeCoverage(coverageOf(assessment))],
    ...parts('Exposición determinada', determined, figures.determined),
    ...taxes('Determinada', 'determined'),
    ...parts('Exposición contingente', contingent, figures.contingent),
    ...taxes('Contingente', 'contingent'),
    ['Determinada, en una fiscalización', pesosCell(figures.determined === null ? null : audit.total)],
    ['Remanente sobrestimado', pesosCell(figures.overstatedCarryForward)],
    ['Alcance', notCheckedSentence(assessment)],
    ['Versión de las reglas', assessment.rulesVersion],
    ...warnings.flatMap((text): Fact[] => (text ? [['Aviso', text]] : [])),
    ['Celdas vacías', 'Un monto vacío es desconocido o no aplica: no es cero.'],
    [
      'Montos de los hallazgos',
      'No suman la exposición. La suman las filas de «Deudas», cuyo IVA sale de «Recálculo».',
    ],
    ['Nivel y puntaje', SCORE_DISCLAIMER],
  ]);
}

export function findingsXlsx(report: AssessmentReport, evidenceOf: Assessed['evidenceOf']): Promise<Uint8Array> {
  const { assessment } = report;
  const findings = assessment.findings.map((finding, index) => ({ ...finding, number: index + 1 }));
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
  const { overall } = assessment.exposure;
  const known = knownExposure(assessment);
  const blindSpots = notCheckedOf(assessment).map((text) => text.replace(/^./, (first) => first.toUpperCase()));
  const tables = [
    table('Hallazgos', findings, FINDING_COLUMNS),
    table('Respaldos', evidence, EVIDENCE_COLUMNS),
    ...replaySheets(assessment),
    debtsTable(assessment.debts, {
      determined: known.determined === null ? null : overall.determined,
      contingent: known.contingent === null ? null : overall.contingent,
    }),
    ...planSheets(assessment.corrections, boxesOf),
    uncheckedTable(assessment.unchecked, blindSpots),
  ];
  return writeWorkbook([summarySheet(report), ...tables.map(tableSheet)]);
}
