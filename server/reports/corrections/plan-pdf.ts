import type { Content } from 'pdfmake/interfaces.js';
import type { CorrectionPlan } from '../../../lib/contracts/correction-plan.ts';
import { formatDate } from '../../../lib/domain/calendar-date.ts';
import { formatPeriodShort } from '../../../lib/domain/period.ts';
import { formatPesos } from '../../../lib/domain/pesos.ts';
import { formatRut } from '../../../lib/domain/rut.ts';
import { TAX_LABELS } from '../../../lib/domain/taxes.ts';
import {
  type CostOption,
  costCaveats,
  costOptions,
  countSteps,
  filedStepNote,
  nothingToCorrect,
  reliefTerms,
  stepTitle,
} from '../../../lib/views/plan-reading.ts';
import { SAMPLE_LABEL } from '../narrative/caveats.ts';
import { CHARGE_PARTS } from '../narrative/figures.ts';
import {
  breakBeforeLowHeading,
  callout,
  closingNote,
  footnote,
  masthead,
  pageFooter,
  paragraph,
  subheading,
  titledList,
} from '../pdf/blocks.ts';
import { clip, withPrintableTexts } from '../pdf/printable.ts';
import { renderPdf } from '../pdf/render.ts';
import { dataTable } from '../pdf/table.ts';
import { COLOR } from '../pdf/theme.ts';
import { type PlanReport, pickedTitles } from './plan-report.ts';
import { stepsSection } from './steps-section.ts';

const optionsTable = (title: string, options: CostOption[]): Content =>
  dataTable(
    [
      { title, weight: 30 },
      { title: '', weight: 54 },
      { title: 'Costo', weight: 16, right: true },
    ],
    options.map(({ title, note, total }) => [title, { text: note, color: COLOR.muted }, formatPesos(total)]),
  );

function costSection(plan: CorrectionPlan): Content[] {
  const { paidOn, cost } = plan;
  const debts = plan.debts.filter(({ prescribed }) => !prescribed);
  const relief = reliefTerms(plan);
  if (debts.length === 0) return costCaveats(plan).map(callout);
  return [
    subheading(`Pagando el ${formatDate(paidOn)}: ${formatPesos(cost.voluntary.total)}`),
    ...costCaveats(plan).map(callout),
    dataTable(
      [
        { title: 'Deuda', weight: 22 },
        { title: 'Prescribe tras el', weight: 14 },
        ...CHARGE_PARTS.map(([, title]) => ({ title, weight: 13, right: true })),
      ],
      [
        ...debts.map(({ tax, period, prescribesOn, charges }) => [
          `${TAX_LABELS[tax]}, ${formatPeriodShort(period)}`,
          formatDate(prescribesOn),
          ...CHARGE_PARTS.map(([part]) => formatPesos(charges[part])),
        ]),
        ['Total', '', ...CHARGE_PARTS.map(([part]) => formatPesos(cost.voluntary[part]))],
      ],
      { total: true },
    ),
    optionsTable('Para comparar', costOptions(plan)),
    ...(relief ? [optionsTable('Ley 21.850, como máximo', relief.options), footnote(relief.caveat)] : []),
  ];
}

export function planPdf(original: PlanReport): Promise<Uint8Array> {
  const { plan, name, sample, ...report } = withPrintableTexts(original);
  const rut = `RUT ${formatRut(report.rut)}`;
  const steps = countSteps(plan);
  return renderPdf(`Plan de regularización, ${rut}`, {
    content: [
      masthead('Cómo regularizar', name ? clip(name, 120) : rut, `${rut} · Preparado el ${formatDate(plan.asOf)}`),
      sample ? callout(SAMPLE_LABEL) : [],
      paragraph(steps ? `${steps}.` : nothingToCorrect(plan)),
      ...costSection(plan),
      ...titledList('Hallazgos contingentes incluidos', pickedTitles(plan)),
      ...titledList(
        'Pasos ya cumplidos',
        plan.filed.map((step) => `${stepTitle(step)}. ${filedStepNote(step)}`),
      ),
      ...stepsSection(plan),
      closingNote('Las cifras son una estimación: el SII determina los recargos al pagar.'),
    ],
    footer: pageFooter(`Plan de regularización, ${rut}`),
    pageBreakBefore: breakBeforeLowHeading,
  });
}
