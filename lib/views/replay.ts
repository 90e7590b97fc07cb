import type { Assessment, F29State, ReplayMonth } from '../contracts/assessment.ts';
import { formatPesos } from '../domain/pesos.ts';
import { chargeColumns } from './debts.ts';
import { briefPeriods } from './figures.ts';
import {
  type Block,
  blocks,
  type Column,
  dateCell,
  heading,
  note,
  paragraph,
  periodCell,
  pesosCell,
  pesosColumn,
  type Table,
  table,
  yesNoCell,
} from './model.ts';

export const F29_LABELS: Record<F29State, string> = {
  filed: 'Presentado',
  missing: 'No presentado',
  unknown: 'Sin datos',
  'not-required': 'No corresponde',
};

type Kind = keyof Assessment['replay'];
type Figures = NonNullable<ReplayMonth['figures']>;
type Month = ReturnType<typeof monthsOf>[number];

/** A month that was not compared is replayed on its return alone, where finding no debt says nothing. */
const monthsOf = ({ replay, coverage }: Assessment, kind: Kind) =>
  replay[kind].map((month) => {
    const charges = month.figures?.charges;
    const compared = coverage.some(({ period, reconciled }) => period === month.period && reconciled);
    return { ...month, charges: charges && (compared || charges.total > 0) ? charges : null };
  });

const figure = (
  title: string,
  field: Exclude<keyof Figures, 'charges'>,
  remark?: (figures: Figures) => string | false,
): Column<Month> => ({
  ...pesosColumn(title, () => null),
  cell: ({ figures }) => ({ ...pesosCell(figures?.[field]), note: figures && remark?.(figures) }),
});

const forSheet = (column: Column<Month>): Column<Month> => ({ ...column, sheetOnly: true });

const COLUMNS: Column<Month>[] = [
  {
    title: 'Período',
    width: 11,
    cell: ({ period, prescribed, f29 }) => ({
      ...periodCell(period),
      note: prescribed ? 'Prescrito' : f29 === 'missing' && 'Sin F29',
    }),
  },
  forSheet({ title: 'F29', width: 14, cell: ({ f29 }) => F29_LABELS[f29] }),
  forSheet({ title: 'Vencimiento', width: 13, cell: ({ deadline }) => dateCell(deadline) }),
  figure('Débito', 'debit', ({ debitGap }) => debitGap > 0 && `+${formatPesos(debitGap)}`),
  forSheet(figure('Débito omitido, incluido', 'debitGap')),
  figure('Crédito', 'credit', ({ creditExcess }) => creditExcess > 0 && formatPesos(-creditExcess)),
  forSheet(figure('Crédito en exceso, restado', 'creditExcess')),
  figure('Remanente previo', 'carriedIn'),
  figure('Resultado', 'net'),
  figure('IVA declarado', 'declaredTax'),
  forSheet(figure('Remanente siguiente', 'carriedOut')),
];

const OWED: Column<Month> = {
  ...pesosColumn('IVA adeudado', () => null),
  cell: ({ charges, prescribed }) =>
    charges?.tax && !prescribed
      ? { ...pesosCell(charges.tax), tone: 'bad' }
      : { ...pesosCell(charges?.tax ?? null, 'Sin comparar'), tone: 'muted' },
};

/** The IVA month by month, and again as it would stand if the contingent findings held too. */
export function replaySheets(assessment: Assessment): Table[] {
  const determined = monthsOf(assessment, 'determined');
  const owed = new Map(determined.map(({ period, charges }) => [period, charges?.total ?? 0]));
  const added = pesosColumn(
    'Contingente: lo que agrega al total determinado',
    ({ period, prescribed, charges }: Month) =>
      charges && !prescribed ? charges.total - (owed.get(period) ?? 0) : undefined,
  );
  const columns = (...more: Column<Month>[]): Column<Month>[] => [
    ...COLUMNS,
    ...chargeColumns((month: Month) => month),
    ...more,
    { title: 'Prescrito', width: 10, cell: ({ prescribed }) => yesNoCell(prescribed) },
    { title: 'Nota', width: 60, cell: ({ note }) => note },
  ];
  return [
    table('Recálculo', determined, columns()),
    table('Recálculo contingente', monthsOf(assessment, 'contingent'), columns(added)),
  ];
}

/** Nothing where no month could be replayed. */
export function replayBlocks(assessment: Assessment): Block[] {
  const months = monthsOf(assessment, 'determined');
  const replayed = months.filter(({ figures }) => figures);
  if (replayed.length === 0) return [];
  const first = new Map(months.map(({ period, figures }) => [period, figures?.net]));
  const changed = monthsOf(assessment, 'contingent').filter(
    ({ period, figures }) => figures && figures.net !== first.get(period),
  );
  const remarkOf = ({ figures, note }: Month) => (figures ? (note ?? '') : `sin recalcular. ${note ?? ''}`);
  const remarks = [...new Set(months.map(remarkOf))].filter(Boolean).map((remark) => {
    const periods = months.filter((month) => remarkOf(month) === remark).map(({ period }) => period);
    return note(`${briefPeriods(periods, 8)}: ${remark}`);
  });
  return blocks(
    paragraph(
      'Un error en un mes con crédito de sobra no genera deuda ese mes: infla el remanente, y el impuesto nace cuando ese crédito se agota. Por eso se recalcula cada mes en orden, y los hallazgos no suman la exposición.',
    ),
    table('Recálculo', replayed, [...COLUMNS, OWED]),
    note(
      'Resultado = débito − crédito − remanente previo; si es negativo, pasa reajustado al mes siguiente. IVA adeudado = resultado − IVA declarado, incluido el postergado. Bajo una cifra, la corrección que ya incluye.',
    ),
    ...remarks,
    changed.length > 0 && heading('Si lo contingente resulta en contra, cambian estos meses'),
    table('Recálculo contingente', changed, [...COLUMNS, OWED]),
  );
}
