import type { Content, DynamicContent, TableCell } from 'pdfmake/interfaces.js';
import type { Assessment, PeriodCoverage } from '../../../lib/contracts/assessment.ts';
import { formatDate } from '../../../lib/domain/calendar-date.ts';
import { FINDING_CLASSES, OUTCOME_LABELS } from '../../../lib/domain/finding-labels.ts';
import { isOpen } from '../../../lib/domain/open-finding.ts';
import { MONTH_NAMES, periodYear, toPeriod } from '../../../lib/domain/period.ts';
import { formatCount } from '../../../lib/domain/pesos.ts';
import { SCORE_DISCLAIMER } from '../../../lib/domain/risk-level.ts';
import { formatRut } from '../../../lib/domain/rut.ts';
import { type AssessmentReport, assessmentSections } from '../../../lib/views/assessment-report.ts';
import { CLASS_TONES } from '../../../lib/views/findings.ts';
import { SAMPLE_LABEL } from '../../../lib/views/model.ts';
import { hasGaps } from '../../../lib/views/not-checked.ts';
import { returnsAlone } from '../../../lib/views/returns-wording.ts';
import { boxesOf } from '../../tax/forms/f29/lines.ts';
import { contents, footnote, padded, pageFooter, sectionHeading } from '../pdf/blocks.ts';
import { draw } from '../pdf/draw.ts';
import { clipToWidth, withPrintableTexts } from '../pdf/printable.ts';
import { renderPdf } from '../pdf/render.ts';
import { COLOR, CONTENT_WIDTH, PAGE, TONE_COLORS } from '../pdf/theme.ts';
import { summaryPage } from './summary-page.ts';
import { vatChart } from './vat-chart.ts';

function areaState(assessment: Assessment, { area, outcome }: Assessment['areas'][number]): [string, string] {
  const { checks, findings } = assessment;
  const open = findings.filter((finding) => finding.area === area && isOpen(finding));
  const worst = FINDING_CLASSES.find((findingClass) => open.some((finding) => finding.class === findingClass));
  if (worst === 'signal') return [formatCount(open.length, 'señal', 'señales'), COLOR.brand];
  if (worst) return [formatCount(open.length, 'hallazgo'), TONE_COLORS[CLASS_TONES[worst]]];
  if (hasGaps(assessment, area)) {
    const anyRan = checks.some((check) => check.area === area && check.clear.length + check.flagged.length > 0);
    return [anyRan ? 'Parcial' : OUTCOME_LABELS['missing-data'], COLOR.muted];
  }
  if (outcome === 'flagged') return ['Nada pendiente', COLOR.green];
  return [OUTCOME_LABELS[outcome], outcome === 'clear' ? COLOR.green : COLOR.muted];
}

function areaStrip(assessment: Assessment): Content[] {
  const { areas } = assessment;
  const width = (CONTENT_WIDTH - 3 * (areas.length - 1)) / areas.length;
  const tiles = areas.map((area) => {
    const { title } = area;
    const [state, color] = areaState(assessment, area);
    const stack = [
      { text: title, fontSize: 6.2, noWrap: true },
      { text: state, bold: true, fontSize: 7.5, color },
    ];
    return {
      width,
      table: { widths: [width - 10], body: [[{ stack, fillColor: COLOR.tint }]] },
      layout: padded(5, 6, 4),
    };
  });
  return [{ columns: tiles, columnGap: 3, margin: [0, 0, 0, 8] }];
}

const GRID_GAP = 2;

function monthCell(month: PeriodCoverage | undefined): TableCell {
  if (!month) return { text: '', fillColor: COLOR.tint };
  if (month.f29 === 'missing') return { text: 'Sin F29', fillColor: COLOR.redTint, color: COLOR.red, bold: true };
  if (month.reconciled) return { text: 'Comparado', fillColor: COLOR.brand, color: COLOR.white };
  const lacking = [!month.sales && 'V', !month.purchases && 'C', month.f29 === 'unknown' && 'F'].filter(Boolean);
  return {
    text: lacking.length > 0 ? `Falta ${lacking.join('')}` : 'En duda',
    fillColor: COLOR.amberTint,
    color: COLOR.amber,
    bold: true,
  };
}

function coverageGrid(coverage: readonly PeriodCoverage[]): Content[] {
  if (coverage.length === 0) return [];
  const byPeriod = new Map(coverage.map((month) => [month.period, month]));
  const years = [...new Set(coverage.map((month) => periodYear(month.period)))];
  const header = ['', ...MONTH_NAMES.map((name) => ({ text: name.slice(0, 3), color: COLOR.muted }))];
  const rows = years.map((year) => [
    { text: String(year), bold: true },
    ...MONTH_NAMES.map((_, index) => monthCell(byPeriod.get(toPeriod(year, index + 1)))),
  ]);
  return [
    {
      table: {
        headerRows: 1,
        widths: [24, ...MONTH_NAMES.map(() => (CONTENT_WIDTH - 24 - 14 * GRID_GAP) / 12)],
        body: [header, ...rows],
      },
      layout: {
        ...padded(0, 4, 3),
        hLineWidth: () => GRID_GAP,
        vLineWidth: () => GRID_GAP,
        hLineColor: () => COLOR.white,
        vLineColor: () => COLOR.white,
      },
      alignment: 'center',
      fontSize: 6.8,
      margin: [0, 0, 0, 4],
    },
    footnote(
      'Comparado: los registros se compararon con el F29. Sin F29: consta que no se presentó. Falta V, C o F: no se tiene completo el registro de ventas, el de compras o el F29.',
    ),
  ];
}

const runningHeader =
  ({ assessment, name, sample }: AssessmentReport): DynamicContent =>
  (page) =>
    page === 1
      ? null
      : {
          columns: [
            {
              text: [name && clipToWidth(name, 30), `RUT ${formatRut(assessment.rut)}`].filter(Boolean).join(' · '),
              width: CONTENT_WIDTH - 200,
            },
            {
              text: [
                sample ? { text: `${SAMPLE_LABEL} · `, color: COLOR.amber, bold: true } : '',
                `Corte al ${formatDate(assessment.asOf)}`,
              ],
              alignment: 'right',
              width: 200,
            },
          ],
          fontSize: 7.5,
          color: COLOR.muted,
          margin: [PAGE.side, 30, PAGE.side, 0],
        };

export function assessmentPdf(original: AssessmentReport): Promise<Uint8Array> {
  const report = withPrintableTexts(original);
  const { assessment } = report;
  const drawn: Record<string, Content[]> = {
    'Recálculo del IVA': returnsAlone(assessment) ? [] : vatChart(assessment),
    Hallazgos: areaStrip(assessment),
    'Cobertura y fuentes': coverageGrid(assessment.coverage),
  };
  const present = Object.entries(assessmentSections(report, boxesOf))
    .map(([title, blocks]) => [title, [...(drawn[title] ?? []), ...draw(blocks)]] as const)
    .filter(([, content]) => content.length > 0);
  const body = present.flatMap(([title, content], index) => [sectionHeading(index + 1, title), ...content]);
  return renderPdf(`Informe de riesgo tributario, RUT ${formatRut(assessment.rut)}`, {
    content: [...summaryPage(report), contents(present.map(([title]) => title)), ...body],
    header: runningHeader(report),
    footer: pageFooter(`${SCORE_DISCLAIMER} Reglas ${assessment.rulesVersion}.`),
  });
}
