import type { Assessment } from '../../../lib/contracts/assessment.ts';
import { type KnownReplayMonth, knownReplay } from '../../../lib/contracts/known-exposure.ts';
import { F29_LABELS } from '../narrative/caveats.ts';
import { chargeColumns } from './debts-sheet.ts';
import { dateCell, pesosCell, type SheetColumn, tableSheet, textCell, type Worksheet, yesNoCell } from './workbook.ts';

const REPLAY_FIGURES = [
  ['debit', 'Débito'],
  ['debitGap', 'Débito omitido, incluido'],
  ['credit', 'Crédito'],
  ['creditExcess', 'Crédito en exceso, restado'],
  ['carriedIn', 'Remanente previo'],
  ['net', 'Resultado'],
  ['declaredTax', 'IVA declarado'],
  ['carriedOut', 'Remanente siguiente'],
] as const;

const pesosColumn = (
  title: string,
  amount: (month: KnownReplayMonth) => number | undefined,
): SheetColumn<KnownReplayMonth> => ({
  title,
  width: 17,
  cell: (month) => pesosCell(amount(month)),
});

const REPLAY_COLUMNS: SheetColumn<KnownReplayMonth>[] = [
  { title: 'Período', width: 10, cell: (month) => textCell(month.period) },
  { title: 'F29', width: 14, cell: (month) => textCell(F29_LABELS[month.f29]) },
  { title: 'Vencimiento', width: 13, cell: (month) => dateCell(month.deadline) },
  ...REPLAY_FIGURES.map(([field, title]) => pesosColumn(title, (month) => month.figures?.[field])),
  ...chargeColumns(({ prescribed, debt }: KnownReplayMonth) => ({ prescribed, charges: debt ?? undefined })),
  { title: 'Prescrito', width: 10, cell: (month) => yesNoCell(month.prescribed) },
  { title: 'Nota', width: 60, cell: (month) => textCell(month.note) },
];

/** The IVA month by month, and again as it would stand if the contingent findings held too. */
export function replaySheets(assessment: Assessment): Worksheet[] {
  const determined = knownReplay(assessment, 'determined');
  const owed = new Map(determined.map(({ period, debt }) => [period, debt?.total ?? 0]));
  const added = pesosColumn('Contingente: lo que agrega al total determinado', ({ period, prescribed, debt }) =>
    debt && !prescribed ? debt.total - (owed.get(period) ?? 0) : undefined,
  );
  return [
    tableSheet('Recálculo', REPLAY_COLUMNS, determined),
    tableSheet('Recálculo contingente', REPLAY_COLUMNS.toSpliced(-2, 0, added), knownReplay(assessment, 'contingent')),
  ];
}
