import type { Debt } from '../../../lib/contracts/assessment.ts';
import type { Corrections, PlannedReturn } from '../../../lib/contracts/corrections.ts';
import { formatRut } from '../../../lib/domain/rut.ts';
import { TAX_LABELS } from '../../../lib/domain/taxes.ts';
import {
  type CostOption,
  costCaveats,
  costOptions,
  countSteps,
  filedStepNote,
  knownCost,
  knownTotal,
  nothingToCorrect,
  reliefTerms,
  stepNotes,
  stepTitle,
} from '../../../lib/views/plan-reading.ts';
import { boxesOf } from '../../tax/forms/f29/lines.ts';
import { SAMPLE_LABEL } from '../narrative/caveats.ts';
import { chargeColumns } from '../spreadsheets/debts-sheet.ts';
import {
  boxCell,
  dateCell,
  type Fact,
  factSheet,
  numberCell,
  pesosCell,
  tableSheet,
  textCell,
  textFacts,
  type Worksheet,
  writeWorkbook,
  yesNoCell,
} from '../spreadsheets/workbook.ts';
import { otherStepText, type PlanReport, pickedTitles } from './plan-report.ts';

interface StepRow {
  title: string;
  detail: string;
  step?: PlannedReturn;
}

/** Every code of the new form, and those that it empties. */
function formRows({ period, kind, codes, changes }: PlannedReturn) {
  const before = new Map(changes.map(({ code, declared }) => [code, declared]));
  return boxesOf([...before.keys(), ...Object.keys(codes).filter((code) => codes[code])]).map((box) => {
    const correct = codes[box.code] ?? 0;
    return {
      ...box,
      period,
      correct,
      declared: kind === 'original' ? null : (before.get(box.code) ?? correct),
      changes: before.has(box.code),
    };
  });
}

/** The steps and their forms. None where there is nothing to do. */
export function planSheets(corrections: Corrections): Worksheet[] {
  if (!countSteps(corrections)) return [];
  const steps: StepRow[] = [
    ...corrections.returns.map((step, index) => ({
      title: `${index + 1}. ${stepTitle(step)}`,
      detail: stepNotes(step).join(' '),
      step,
    })),
    ...corrections.otherSteps.map((step) => ({ title: 'Trámite aparte', detail: otherStepText(step) })),
  ];
  const forms = corrections.returns.flatMap(formRows);
  return [
    tableSheet<StepRow>(
      'Cómo regularizar',
      [
        { title: 'Paso', width: 44, cell: ({ title }) => textCell(title) },
        {
          title: 'Impuesto',
          width: 17,
          cell: ({ step }) => pesosCell(step && knownCost(step) !== null ? step.charges.tax : null),
        },
        { title: 'Con recargos', width: 17, cell: ({ step }) => pesosCell(step && knownCost(step)) },
        { title: 'Por internet', width: 11, cell: ({ step }) => yesNoCell(step && !step.notOnline) },
        { title: 'Prescribe después del', width: 13, cell: ({ step }) => dateCell(step?.prescribesOn) },
        { title: 'Detalle', width: 120, cell: ({ detail }) => textCell(detail) },
      ],
      steps,
    ),
    tableSheet<(typeof forms)[number]>(
      'F29 nuevos',
      [
        { title: 'Período', width: 10, cell: ({ period }) => textCell(period) },
        { title: 'Código', width: 8, cell: ({ code }) => numberCell(Number(code)) },
        { title: 'Línea', width: 52, cell: ({ label }) => textCell(label) },
        { title: 'Declarado', width: 17, cell: ({ unit, declared }) => boxCell(unit, declared) },
        { title: 'Correcto', width: 17, cell: ({ unit, correct }) => boxCell(unit, correct) },
        { title: 'Cambia', width: 9, cell: ({ changes }) => yesNoCell(changes) },
      ],
      forms,
    ),
  ];
}

export function planXlsx({ plan, rut, name, sample }: PlanReport): Promise<Uint8Array> {
  const relief = reliefTerms(plan);
  const priced = (options: CostOption[], prefix = '') =>
    options.flatMap(({ title, note, total }): Fact[] => [
      [prefix + title, pesosCell(total)],
      ['', textCell(note)],
    ]);
  return writeWorkbook([
    factSheet('Resumen', [
      ['Contribuyente', textCell(name)],
      ['RUT', textCell(formatRut(rut))],
      ['Preparado el', dateCell(plan.asOf)],
      ['Plan', textCell(countSteps(plan) || nothingToCorrect(plan))],
      ['Fecha de pago', dateCell(plan.paidOn)],
      ['Costo en esa fecha', pesosCell(knownTotal(plan))],
      ...priced(costOptions(plan)),
      ...priced(relief?.options ?? [], 'Ley 21.850, como máximo. '),
      ...textFacts('Contingente incluido', pickedTitles(plan)),
      ...textFacts(
        'Paso cumplido',
        plan.filed.map((step) => `${stepTitle(step)}. ${filedStepNote(step)}`),
      ),
      ...textFacts('Aviso', [
        ...(sample ? [SAMPLE_LABEL] : []),
        ...costCaveats(plan),
        ...(relief ? [relief.caveat] : []),
      ]),
    ]),
    ...planSheets(plan),
    tableSheet<Debt>(
      'Deudas',
      [
        { title: 'Deuda', width: 32, cell: ({ tax }) => textCell(TAX_LABELS[tax]) },
        { title: 'Período', width: 10, cell: ({ period }) => textCell(period) },
        { title: 'Prescribe después del', width: 13, cell: ({ prescribesOn }) => dateCell(prescribesOn) },
        ...chargeColumns((debt: Debt) => debt),
      ],
      plan.debts,
    ),
  ]);
}
