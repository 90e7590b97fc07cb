import type { Content } from 'pdfmake/interfaces.js';
import type { Corrections, PlannedReturn } from '../../../lib/contracts/corrections.ts';
import { formatDate } from '../../../lib/domain/calendar-date.ts';
import { formatBoxValue } from '../../../lib/domain/draft-labels.ts';
import { formatPesos } from '../../../lib/domain/pesos.ts';
import { knownCost, PLAN_DISCLAIMER, stepNotes, stepTitle } from '../../../lib/views/plan-reading.ts';
import { boxesOf } from '../../tax/forms/f29/lines.ts';
import { formatKnownPesos } from '../narrative/figures.ts';
import { footnote, paragraph, subheading, titledList } from '../pdf/blocks.ts';
import { dataTable } from '../pdf/table.ts';
import { otherStepText } from './plan-report.ts';

const CODE_COLUMNS = [
  { title: 'Código', weight: 10 },
  { title: 'Línea', weight: 60 },
];

function stepBlocks(step: PlannedReturn, index: number): Content[] {
  const { kind, codes, changes, charges } = step;
  const surcharges = charges.total - charges.tax;
  const split =
    surcharges > 0 ? `: ${formatPesos(charges.tax)} de impuesto y ${formatPesos(surcharges)} de recargos` : '';
  const amountColumns = (kind === 'original' ? ['Valor'] : ['Declarado', 'Correcto']).map((title) => ({
    title,
    weight: 20,
    right: true,
  }));
  const rows = changes.map(({ code, label, unit, declared, correct }) => [
    code,
    label,
    ...(kind === 'original' ? [] : [formatBoxValue(unit, declared)]),
    { text: formatBoxValue(unit, correct), bold: true },
  ]);
  const wholeForm = boxesOf(Object.keys(codes).filter((code) => codes[code])).map(
    ({ code, unit }) => `[${code}]\u00a0${formatBoxValue(unit, codes[code] ?? 0)}`,
  );
  return [
    subheading(`${index + 1}. ${stepTitle(step)}`),
    paragraph([`Paga: ${formatKnownPesos(knownCost(step))}${split}.`, ...stepNotes(step)].join(' ')),
    rows.length > 0 ? dataTable([...CODE_COLUMNS, ...amountColumns], rows, { padding: 2.2 }) : [],
    ...(kind === 'original' ? [] : [footnote(`El formulario completo: ${wholeForm.join('   ')}`)]),
  ];
}

function briefly(rest: readonly PlannedReturn[], first: number): Content[] {
  const columns = [
    { title: 'Pasos siguientes', weight: 50 },
    { title: 'Por internet', weight: 14 },
    { title: 'Prescribe tras el', weight: 18 },
    { title: 'Paga', weight: 18, right: true },
  ];
  const rows = rest.map((step, index) => [
    `${first + index}. ${stepTitle(step)}`,
    step.notOnline ? 'No' : 'Sí',
    formatDate(step.prescribesOn),
    formatKnownPesos(knownCost(step)),
  ]);
  return [
    dataTable(columns, rows, { padding: 2 }),
    footnote('Sus códigos están en el Excel de esta evaluación, y en «Cómo regularizar».'),
  ];
}

/** The returns to file, the first `mostInFull` with their codes, and the other steps. */
export function stepsSection({ returns, otherSteps }: Corrections, mostInFull = Number.POSITIVE_INFINITY): Content[] {
  const others = otherSteps.slice(0, mostInFull).map(otherStepText);
  if (otherSteps.length > mostInFull)
    others.push(`Y ${otherSteps.length - mostInFull} más, que están en el Excel de esta evaluación.`);
  return [
    ...(returns.length > 0 ? [paragraph(PLAN_DISCLAIMER), ...returns.slice(0, mostInFull).flatMap(stepBlocks)] : []),
    ...(returns.length > mostInFull ? briefly(returns.slice(mostInFull), mostInFull + 1) : []),
    ...titledList('Trámites aparte', others),
  ];
}
