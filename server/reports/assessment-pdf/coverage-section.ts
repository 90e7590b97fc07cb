import type { Content } from 'pdfmake/interfaces.js';
import type { Assessment, PeriodCoverage } from '../../../lib/contracts/assessment.ts';
import { sourceLabel } from '../../../lib/domain/assessment-labels.ts';
import { formatCount, formatPesos } from '../../../lib/domain/pesos.ts';
import { formatInstant } from '../../../lib/domain/santiago-time.ts';
import { SOURCE_OUTCOME_LABELS } from '../narrative/caveats.ts';
import { formatCoverage } from '../narrative/figures.ts';
import { briefPeriods } from '../narrative/finding-groups.ts';
import { bullets, footnote, paragraph, subheading } from '../pdf/blocks.ts';
import { clip } from '../pdf/printable.ts';
import { dataTable } from '../pdf/table.ts';
import { COLOR } from '../pdf/theme.ts';
import { coverageGrid } from './coverage-grid.ts';

const MOST_NOTES = 10;

function coverageNotes(coverage: readonly PeriodCoverage[]): Content[] {
  const notes = [...new Set(coverage.flatMap((month) => month.notes))].map((note) => {
    const periods = coverage.filter((month) => month.notes.includes(note)).map((month) => month.period);
    return `${briefPeriods(periods)}: ${clip(note, 300)}`;
  });
  if (notes.length === 0) return [];
  const omitted = notes.length - MOST_NOTES;
  return [
    bullets(notes.slice(0, MOST_NOTES)),
    omitted > 0
      ? footnote(`Y ${formatCount(omitted, 'observación', 'observaciones')} más, en la cobertura de Sereno.`)
      : [],
  ];
}

function missingInputs({ missing, checks }: Assessment): Content[] {
  if (missing.length === 0) return [];
  const titles = new Map(checks.map((check) => [check.rule, check.title]));
  return [
    subheading('Qué falta'),
    dataTable(
      [
        { title: 'Antecedente', weight: 4.6 },
        { title: 'Períodos', weight: 2.2 },
        { title: 'Reglas que permitiría aplicar', weight: 4 },
      ],
      missing.map(({ title, periods, rules }) => [
        title,
        briefPeriods(periods, 8),
        { text: rules.map((rule) => titles.get(rule) ?? rule).join('; '), fontSize: 7, color: COLOR.muted },
      ]),
    ),
  ];
}

function uncheckedAmounts({ unchecked }: Assessment): Content[] {
  if (unchecked.length === 0) return [];
  return [
    subheading('Declarado y sin revisar'),
    dataTable(
      [
        { title: 'Código', weight: 1 },
        { title: 'Sin un registro cargado que lo respalde', weight: 5 },
        { title: 'Períodos', weight: 3.2 },
        { title: 'Monto', weight: 1.8, right: true },
      ],
      unchecked.map(({ code, label, periods, amount }) => [code, label, briefPeriods(periods), formatPesos(amount)]),
    ),
  ];
}

function sourcesUsed({ sources, inputs, documents, problems = [] }: Assessment): Content[] {
  const files = inputs.filter((input) => input.channel === 'file').length;
  const origins = [
    files > 0 && formatCount(files, 'archivo'),
    inputs.length > files && formatCount(inputs.length - files, 'lectura del SII', 'lecturas del SII'),
  ].filter(Boolean);
  const rows = sources.map(({ source, outcome, at, message }) => [
    sourceLabel(source),
    { text: SOURCE_OUTCOME_LABELS[outcome], color: outcome === 'failed' ? COLOR.red : COLOR.ink },
    formatInstant(at),
    clip(message, 400),
  ]);
  return [
    subheading('Fuentes'),
    paragraph(
      (origins.length > 0
        ? `La evaluación usó ${origins.join(' y ')}, con ${formatCount(documents, 'documento')} de ventas y compras.`
        : 'La evaluación no tuvo registros que leer.') +
        (problems.length > 0
          ? ` Hubo ${formatCount(problems.length, 'problema')} de lectura, que el comando informa con su archivo y línea.`
          : ''),
    ),
    rows.length > 0
      ? dataTable(
          [
            { title: 'Fuente', weight: 2.4 },
            { title: 'Resultado', weight: 1.4 },
            { title: 'Fecha', weight: 1.6 },
            { title: 'Detalle', weight: 5 },
          ],
          rows,
        )
      : [],
  ];
}

export const coverageSection = (assessment: Assessment): Content[] => [
  paragraph(
    `${formatCoverage(assessment)}.${assessment.coverage.every((month) => month.reconciled) ? '' : ' De un período sin comparar no se puede decir que esté en orden.'}`,
  ),
  ...coverageGrid(assessment.coverage),
  ...coverageNotes(assessment.coverage),
  ...uncheckedAmounts(assessment),
  ...missingInputs(assessment),
  ...sourcesUsed(assessment),
];
