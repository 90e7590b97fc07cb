import type { CorrectionPlan } from '../contracts/correction-plan.ts';
import type { Corrections, PlannedReturn } from '../contracts/corrections.ts';
import { formatDate } from '../domain/calendar-date.ts';
import { formatBoxValue } from '../domain/draft-labels.ts';
import { formatPeriod } from '../domain/period.ts';
import { formatPesos } from '../domain/pesos.ts';
import { debtsTable } from './debts.ts';
import {
  type Block,
  blocks,
  boxCell,
  type Column,
  dateCell,
  type Fact,
  facts,
  figures,
  heading,
  list,
  note,
  numberCell,
  paragraph,
  periodCell,
  pesosCell,
  pesosColumn,
  type Report,
  sentences,
  type Table,
  type Taxpayer,
  table,
  warning,
  yesNoCell,
} from './model.ts';
import {
  type CostOption,
  costCaveats,
  costOptions,
  countSteps,
  describeAdded,
  filedStepNote,
  knownCost,
  knownTotal,
  nothingToCorrect,
  PLAN_DISCLAIMER,
  reliefTerms,
  stepNotes,
  stepTitle,
} from './plan-reading.ts';

/** Names some codes of a step's form, in the form's order. */
export type BoxesOf = (codes: string[]) => CorrectionPlan['boxes'];

/** Every code of the new form, and those that it empties. */
function formRows({ period, kind, codes, changes }: PlannedReturn, boxesOf: BoxesOf) {
  const before = new Map(changes.map(({ code, declared }) => [code, declared]));
  return boxesOf([...before.keys(), ...Object.keys(codes).filter((code) => codes[code])]).map((box) => {
    const correct = codes[box.code] ?? 0;
    const declared = kind === 'original' ? null : (before.get(box.code) ?? correct);
    return { ...box, period, correct, declared, changes: before.has(box.code) };
  });
}

const FORM_COLUMNS: Column<ReturnType<typeof formRows>[number]>[] = [
  { title: 'Período', width: 10, sheetOnly: true, cell: ({ period }) => periodCell(period) },
  { title: 'Código', width: 8, cell: ({ code }) => numberCell(Number(code)) },
  { title: 'Línea', width: 52, cell: ({ label }) => label },
  { title: 'Declarado', width: 15, numeric: true, cell: ({ unit, declared }) => boxCell(unit, declared) },
  { title: 'Correcto', width: 15, numeric: true, cell: ({ unit, correct }) => boxCell(unit, correct) },
  { title: 'Cambia', width: 9, sheetOnly: true, cell: ({ changes }) => yesNoCell(changes) },
];

const named = ({ title, period }: { title: string; period: string | null }) =>
  period ? `${title}, ${formatPeriod(period)}` : title;

const otherStepText = (step: Corrections['otherSteps'][number]): string => `${named(step)}. ${step.text}`;

type StepRow = { title: string; detail: string; step?: PlannedReturn };

const stepRows = (returns: PlannedReturn[]): StepRow[] =>
  returns.map((step, index) => ({
    title: `${index + 1}. ${stepTitle(step)}`,
    detail: stepNotes(step).join(' '),
    step,
  }));

const stepsTable = (rows: StepRow[]): Table =>
  table('Cómo regularizar', rows, [
    { title: 'Paso', width: 44, cell: ({ title }) => title },
    { title: 'Por internet', width: 12, cell: ({ step }) => yesNoCell(step && !step.notOnline) },
    { title: 'Prescribe después del', width: 18, cell: ({ step }) => dateCell(step?.prescribesOn) },
    pesosColumn('Impuesto', ({ step }) => step && (knownCost(step) === null ? null : step.charges.tax + step.addedTax)),
    pesosColumn('Con recargos', ({ step }) => step && knownCost(step)),
    { title: 'Detalle', width: 120, sheetOnly: true, cell: ({ detail }) => detail },
  ]);

/** The steps and their forms. None where there is nothing to do. */
export function planSheets({ returns, otherSteps }: Corrections, boxesOf: BoxesOf): Table[] {
  const others = otherSteps.map((step) => ({ title: 'Trámite aparte', detail: otherStepText(step) }));
  const forms = returns.flatMap((step) => formRows(step, boxesOf));
  if (returns.length + others.length === 0) return [];
  return [stepsTable([...stepRows(returns), ...others]), table('F29 nuevos', forms, FORM_COLUMNS)];
}

function stepBlocks(step: PlannedReturn, index: number, boxesOf: BoxesOf): Block[] {
  const [tax, total] = [step.charges.tax + step.addedTax, knownCost(step) ?? 0];
  const split = total > tax ? `: ${formatPesos(tax)} de impuesto y ${formatPesos(total - tax)} de recargos` : '';
  const form = formRows(step, boxesOf);
  const whole = form.flatMap(({ code, unit, correct }) =>
    correct ? `[${code}]\u00a0${formatBoxValue(unit, correct)}` : [],
  );
  return blocks(
    heading(`${index + 1}. ${stepTitle(step)}`),
    paragraph(sentences(`Paga: ${pesosCell(knownCost(step)).text}${split}.`, ...stepNotes(step))),
    table(
      'Códigos que cambian',
      form.filter(({ changes }) => changes),
      FORM_COLUMNS,
    ),
    step.kind === 'correction' && note(`El formulario completo: ${whole.join('   ')}`),
  );
}

/** The returns to file, the first `mostInFull` with their codes, and the other steps. */
export function planBlocks({ returns, otherSteps }: Corrections, boxesOf: BoxesOf, mostInFull = Infinity): Block[] {
  return blocks(
    returns.length > 0 && paragraph(PLAN_DISCLAIMER),
    ...returns.slice(0, mostInFull).flatMap((step, index) => stepBlocks(step, index, boxesOf)),
    stepsTable(stepRows(returns).slice(mostInFull)),
    list('Trámites aparte', otherSteps.slice(0, mostInFull).map(otherStepText)),
    Math.max(returns.length, otherSteps.length) > mostInFull &&
      note('Los demás pasos y sus códigos están en el Excel de esta evaluación, y en «Cómo regularizar».'),
  );
}

const priced = (options: CostOption[]): Block =>
  facts(options.map(({ title, note, total }): Fact => [title, { ...pesosCell(total), note }]));

export function planReport(plan: CorrectionPlan, taxpayer: Taxpayer): Report {
  const known = [...plan.boxes, ...plan.returns.flatMap(({ changes }) => changes)];
  const boxes = [...new Map(known.map((box) => [box.code, box])).values()];
  const boxesOf: BoxesOf = (codes) => boxes.filter(({ code }) => codes.includes(code));
  const [relief, added] = [reliefTerms(plan), describeAdded(plan)];
  const debts = debtsTable(plan.debts, plan.debts.length > 0 && !added ? { determined: plan.cost.voluntary } : {});
  return {
    ...taxpayer,
    title: 'Plan de regularización',
    date: plan.asOf,
    summary: blocks(
      figures([
        [
          `Pagando el ${formatDate(plan.paidOn)}`,
          { ...pesosCell(knownTotal(plan)), note: countSteps(plan) || nothingToCorrect(plan) },
        ],
      ]),
      added !== null && paragraph(added),
      ...costCaveats(plan).map(warning),
      plan.cost.voluntary.total > 0 && priced(costOptions(plan)),
      relief && paragraph(`Ley 21.850. ${relief.caveat}`),
      relief && priced(relief.options),
      list('Hallazgos contingentes incluidos', plan.optional.filter(({ picked }) => picked).map(named)),
      list(
        'Pasos ya cumplidos',
        plan.filed.map((step) => `${stepTitle(step)}. ${filedStepNote(step)}`),
      ),
      note('Las cifras son una estimación: el SII determina los recargos al pagar.'),
    ),
    detail: blocks(debts, ...planBlocks(plan, boxesOf)),
    sheets: [...planSheets(plan, boxesOf), debts],
  };
}
