import type { Assessment, UncheckedAmount } from '../../../lib/contracts/assessment.ts';
import { formatPeriodRuns, formatPeriodShort } from '../../../lib/domain/period.ts';
import { pesosCell, type SheetColumn, tableSheet, textCell, type Worksheet } from './workbook.ts';

const COLUMNS: SheetColumn<Partial<UncheckedAmount>>[] = [
  { title: 'No se revisó', width: 70, cell: ({ label }) => textCell(label) },
  { title: 'Código F29', width: 9, cell: ({ code }) => textCell(code) },
  { title: 'Declarado, sin registro que lo respalde', width: 20, cell: ({ amount }) => pesosCell(amount) },
  { title: 'Períodos', width: 50, cell: ({ periods = [] }) => textCell(formatPeriodRuns(periods, formatPeriodShort)) },
];

export function notCheckedSheet(assessment: Assessment): Worksheet {
  const blindSpots = assessment.blindSpots.map(({ text }) => ({
    label: text.replace(/^./, (first) => first.toUpperCase()),
  }));
  return tableSheet('Sin revisar', COLUMNS, [...assessment.unchecked, ...blindSpots]);
}
