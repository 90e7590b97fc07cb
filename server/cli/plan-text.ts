import type { Corrections, PlannedReturn } from '../../lib/contracts/corrections.ts';
import { formatBoxValue } from '../../lib/domain/draft-labels.ts';
import { knownCost, stepNotes, stepTitle } from '../../lib/views/plan-reading.ts';
import { otherStepText } from '../reports/corrections/plan-report.ts';
import { formatKnownPesos } from '../reports/narrative/figures.ts';
import { aligned, bulleted, wrap } from './terminal-text.ts';

function stepLines(step: PlannedReturn, index: number): string[] {
  const rows = step.changes.map(({ code, label, unit, declared, correct }) => [
    `   ${code.padStart(3)}  ${label}`,
    step.kind === 'original' ? '' : formatBoxValue(unit, declared),
    formatBoxValue(unit, correct),
  ]);
  return [
    `  ${index + 1}. ${stepTitle(step)} · paga: ${formatKnownPesos(knownCost(step))}`,
    ...wrap(stepNotes(step).join(' '), 5),
    ...(rows.length > 0 ? aligned([['', step.kind === 'original' ? '' : 'Declarado', 'Correcto'], ...rows]) : []),
  ];
}

/** The correction plan for a terminal. Each whole form is in `--json`. */
export const planLines = ({ returns, otherSteps }: Corrections): string[] => [
  ...returns.flatMap(stepLines),
  ...bulleted(otherSteps.map(otherStepText)),
];
