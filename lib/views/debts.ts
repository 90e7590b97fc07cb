import type { Assessment, Charges, Debt } from '../contracts/assessment.ts';
import { formatDateLong } from '../domain/calendar-date.ts';
import { CLASS_LABELS } from '../domain/finding-labels.ts';
import { formatPeriodShort } from '../domain/period.ts';
import { formatCount, formatPesos } from '../domain/pesos.ts';
import { TAX_LABELS } from '../domain/taxes.ts';
import { CHARGE_PARTS, headlineFigures } from './figures.ts';
import {
  type Block,
  blocks,
  type Column,
  dateCell,
  note,
  paragraph,
  periodCell,
  pesosColumn,
  type Table,
  table,
} from './model.ts';

type Owed = { prescribed?: boolean; charges?: Charges | null };

/** What has prescribed has a column of its own, so that every other column adds up to the exposure. */
export const chargeColumns = <Row>(owedIn: (row: Row) => Owed): Column<Row>[] => [
  ...CHARGE_PARTS.map(([part, title]) =>
    pesosColumn(title, (row: Row) => (owedIn(row).prescribed ? undefined : (owedIn(row).charges?.[part] ?? null))),
  ),
  {
    ...pesosColumn('Impuesto prescrito (no suma)', (row: Row) =>
      owedIn(row).prescribed ? owedIn(row).charges?.tax : undefined,
    ),
    sheetOnly: true,
  },
];

type DebtRow = Partial<Omit<Debt, 'charges'>> & Owed & { label: string };

function nameOf({ label, period, class: debtClass, prescribed, charges }: DebtRow): string {
  if (!period) return label;
  const mark = prescribed
    ? ` (prescrita, por ${formatPesos(charges?.tax ?? 0)}: no suma)`
    : debtClass === 'contingent' && ' (contingente)';
  return `${label}, ${formatPeriodShort(period)}${mark || ''}`;
}

const DEBT_COLUMNS: Column<DebtRow>[] = [
  {
    title: 'Deuda',
    width: 30,
    cell: (row) => ({ text: nameOf(row), value: row.label, tone: row.prescribed && 'muted' }),
  },
  { title: 'Clase', width: 13, sheetOnly: true, cell: (row) => row.class && CLASS_LABELS[row.class] },
  { title: 'Período', width: 10, sheetOnly: true, cell: ({ period }) => periodCell(period) },
  { title: 'Vencimiento', width: 14, cell: ({ dueOn }) => dateCell(dueOn) },
  { title: 'Prescribe después del', width: 14, cell: ({ prescribesOn }) => dateCell(prescribesOn) },
  ...chargeColumns((row: DebtRow) => row),
];

/** The debts of each class, oldest first, each class ending in its total where one is given. A null total is unknown. */
export function debtsTable(debts: readonly Debt[], totals: { [Class in Debt['class']]?: Charges | null } = {}): Table {
  const rows = (['determined', 'contingent'] as const).flatMap((of): DebtRow[] => [
    ...debts.filter((debt) => debt.class === of).map((debt) => ({ ...debt, label: TAX_LABELS[debt.tax] })),
    ...(totals[of] === undefined ? [] : [{ label: `Total ${CLASS_LABELS[of].toLowerCase()}`, charges: totals[of] }]),
  ]);
  return table('Deudas', rows, DEBT_COLUMNS, { isTotal: (row) => !row.class });
}

const MOST_DEBTS = 60;

export function debtBlocks({ debts }: Assessment): Block[] {
  const rank = (debt: Debt) => (debt.prescribed ? 2 : debt.class === 'contingent' ? 1 : 0);
  const rest = debts.length - MOST_DEBTS;
  return blocks(
    debtsTable(debts.toSorted((a, b) => rank(a) - rank(b)).slice(0, MOST_DEBTS)),
    rest > 0 &&
      note(`Hay ${formatCount(rest, 'deuda')} más, en el Excel de la evaluación. Las cifras sí las consideran.`),
  );
}

const METHODS: Record<keyof Charges, string> = {
  tax: 'El que resulta de los registros, menos el declarado',
  indexation: 'IPC (Código Tributario, art. 53)',
  interest: 'Diarios, a la tasa de cada semestre (art. 53)',
  fines: '10% más 2% al mes, hasta 30%; en fiscalización, de 20% a 60% (art. 97 N° 11)',
  total: '',
};

/** The exposure by part and by tax. */
export function exposureBlocks(assessment: Assessment): Block[] {
  const { overall, byTax } = assessment.exposure;
  const known = headlineFigures(assessment);
  if (known.determined === null && known.contingent === null)
    return [paragraph('Con los datos disponibles no se puede calcular la exposición.')];
  const column = (title: string, of: keyof typeof overall, total: number | null) =>
    pesosColumn(title, ([part]: (typeof CHARGE_PARTS)[number]) => (total === null ? null : overall[of][part]));
  return blocks(
    paragraph(
      `Montos como si se pagaran el ${formatDateLong(assessment.asOf)}, antes de cualquier condonación. Las columnas no se suman: en una fiscalización es la misma deuda determinada, con la multa mayor.`,
    ),
    table(
      'Exposición',
      CHARGE_PARTS,
      [
        { title: 'Cómo se calcula', width: 45, cell: ([part, text]) => ({ text, note: METHODS[part] }) },
        column('En una fiscalización', 'audit', known.determined),
        column('Contingente', 'contingent', known.contingent),
        column('Determinada', 'determined', known.determined),
      ],
      { isTotal: ([part]) => part === 'total' },
    ),
    table('Por impuesto', byTax, [
      { title: 'Por impuesto, con recargos', width: 60, cell: ({ tax }) => TAX_LABELS[tax] },
      pesosColumn('Contingente', ({ contingent }) => contingent.total || undefined),
      pesosColumn('Determinada', ({ determined }) => determined.total || undefined),
    ]),
    Boolean(known.overstatedCarryForward) &&
      paragraph(
        `Aparte, el remanente está sobrestimado en ${formatPesos(known.overstatedCarryForward ?? 0)}. No lleva recargos mientras no se use.`,
      ),
  );
}

/** One whose giro is overdue stands among the debts. */
export const postponedTable = ({ payments }: Assessment): Table =>
  table(
    'IVA postergado',
    payments.filter(({ state, giro }) => state !== 'paid' && !giro?.overdue),
    [
      { title: 'Período', width: 15, cell: ({ period }) => periodCell(period) },
      { title: 'Se paga hasta el', width: 15, cell: ({ dueOn }) => dateCell(dueOn) },
      {
        title: 'Estado',
        width: 35,
        cell: ({ state }) => (state === 'not-due' ? 'Aún no vence' : 'Vencido, sin confirmación de pago'),
      },
      pesosColumn('Monto', ({ amount }) => amount),
    ],
  );
