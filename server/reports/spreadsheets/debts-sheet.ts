import type { Assessment, Charges, Debt } from '../../../lib/contracts/assessment.ts';
import { knownExposure } from '../../../lib/contracts/known-exposure.ts';
import { CLASS_LABELS } from '../../../lib/domain/finding-labels.ts';
import { TAX_LABELS, TAXES } from '../../../lib/domain/taxes.ts';
import { CHARGE_PARTS } from '../narrative/figures.ts';
import { dateCell, pesosCell, type SheetColumn, tableSheet, textCell, type Worksheet } from './workbook.ts';

type Owed = { prescribed?: boolean; charges?: Charges };
type DebtRow = Partial<Debt> & { label: string };

const CLASSES = ['determined', 'contingent'] as const;

/** What has prescribed has a column of its own, so that every other column adds up to the exposure. */
export const chargeColumns = <Row>(owedIn: (row: Row) => Owed): SheetColumn<Row>[] => [
  ...CHARGE_PARTS.map(([part, title]) => ({
    title,
    width: 17,
    cell: (row: Row) => pesosCell(owedIn(row).prescribed ? null : owedIn(row).charges?.[part]),
  })),
  {
    title: 'Impuesto prescrito (no suma)',
    width: 17,
    cell: (row) => pesosCell(owedIn(row).prescribed ? owedIn(row).charges?.tax : null),
  },
];

const COLUMNS: SheetColumn<DebtRow>[] = [
  { title: 'Deuda', width: 32, cell: ({ label }) => textCell(label) },
  { title: 'Clase', width: 13, cell: (debt) => textCell(debt.class && CLASS_LABELS[debt.class]) },
  { title: 'Período', width: 10, cell: ({ period }) => textCell(period) },
  { title: 'Vencimiento', width: 13, cell: ({ dueOn }) => dateCell(dueOn) },
  { title: 'Prescribe después del', width: 13, cell: ({ prescribesOn }) => dateCell(prescribesOn) },
  ...chargeColumns((debt: DebtRow) => debt),
];

function debtsOf({ debts }: Assessment, of: Debt['class']): DebtRow[] {
  return debts
    .filter((debt) => debt.class === of)
    .toSorted((a, b) => TAXES.indexOf(a.tax) - TAXES.indexOf(b.tax))
    .map((debt) => ({ ...debt, label: TAX_LABELS[debt.tax] }));
}

/** The debts of each class by tax and month, each class ending in its exposure. */
export function debtsSheet(assessment: Assessment): Worksheet {
  const [known, overall] = [knownExposure(assessment), assessment.exposure.overall];
  const rows = CLASSES.flatMap((of): DebtRow[] => [
    ...debtsOf(assessment, of),
    { label: `Total ${CLASS_LABELS[of].toLowerCase()}`, charges: known[of] === null ? undefined : overall[of] },
  ]);
  return tableSheet('Deudas', COLUMNS, rows, (row) => !row.class);
}
