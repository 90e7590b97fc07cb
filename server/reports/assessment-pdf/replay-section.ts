import type { Content, TableCell } from 'pdfmake/interfaces.js';
import type { Assessment, ReplayMonth } from '../../../lib/contracts/assessment.ts';
import { ivaExposure, type KnownReplayMonth, knownReplay } from '../../../lib/contracts/known-exposure.ts';
import { formatDate } from '../../../lib/domain/calendar-date.ts';
import { formatPeriodShort } from '../../../lib/domain/period.ts';
import { formatPesos } from '../../../lib/domain/pesos.ts';
import { CHARGE_PARTS } from '../narrative/figures.ts';
import { briefPeriods } from '../narrative/finding-groups.ts';
import { footnote, paragraph, subheading } from '../pdf/blocks.ts';
import { type Column, dataTable, spanning } from '../pdf/table.ts';
import { COLOR } from '../pdf/theme.ts';

const amountColumns = (titles: string[]): Column[] => titles.map((title) => ({ title, weight: 10, right: true }));

const withRemark = (text: string, remark: string | false, color: string = COLOR.red): TableCell =>
  remark ? { stack: [text, { text: remark, fontSize: 6.5, color }] } : text;

function replayRow(
  { period, f29, prescribed, debt }: KnownReplayMonth,
  figures: NonNullable<ReplayMonth['figures']>,
): TableCell[] {
  const { tax } = figures.charges;
  return [
    withRemark(
      formatPeriodShort(period),
      prescribed ? 'prescrito' : f29 === 'missing' && 'sin F29',
      prescribed ? COLOR.muted : COLOR.red,
    ),
    withRemark(formatPesos(figures.debit), figures.debitGap > 0 && `+${formatPesos(figures.debitGap)}`),
    withRemark(formatPesos(figures.credit), figures.creditExcess > 0 && formatPesos(-figures.creditExcess)),
    formatPesos(figures.carriedIn),
    formatPesos(figures.net),
    f29 === 'missing' ? 'No declaró' : formatPesos(figures.declaredTax),
    {
      text: debt ? formatPesos(tax) : 'Sin comparar',
      bold: tax > 0,
      color: tax > 0 && !prescribed ? COLOR.red : COLOR.muted,
    },
  ];
}

/** Months in a row that were not replayed for one same reason share a line. */
function replayRows(months: readonly KnownReplayMonth[]): TableCell[][] {
  const rows: TableCell[][] = [];
  let skipped: string[] = [];
  for (const [index, month] of months.entries()) {
    if (month.figures) {
      rows.push(replayRow(month, month.figures));
      continue;
    }
    skipped.push(month.period);
    const next = months[index + 1];
    if (next && !next.figures && next.note === month.note) continue;
    rows.push(
      spanning(7, { text: `${briefPeriods(skipped)}: sin recalcular. ${month.note ?? ''}`, color: COLOR.muted }),
    );
    skipped = [];
  }
  return rows;
}

const replayTable = (months: readonly KnownReplayMonth[]): Content =>
  dataTable(
    [
      { title: 'Período', weight: 7 },
      ...amountColumns(['Débito', 'Crédito', 'Remanente previo', 'Resultado', 'IVA declarado', 'IVA adeudado']),
    ],
    replayRows(months),
    { fontSize: 7.5 },
  );

function surchargeTable(months: readonly ReplayMonth[]): Content[] {
  const owing = months.flatMap(({ figures, prescribed, period, deadline }) =>
    figures && !prescribed && figures.charges.total > 0 ? [{ period, deadline, ...figures.charges }] : [],
  );
  if (owing.length === 0) return [];
  const rows = owing.map((month) => [
    formatPeriodShort(month.period),
    formatDate(month.deadline),
    ...CHARGE_PARTS.map(([part]) => formatPesos(month[part])),
  ]);
  const totals = CHARGE_PARTS.map(([part]) => formatPesos(owing.reduce((sum, month) => sum + month[part], 0)));
  return [
    dataTable(
      [
        { title: 'Período', weight: 7 },
        { title: 'Vencimiento', weight: 8 },
        ...amountColumns(CHARGE_PARTS.map(([, title]) => title)),
      ],
      [...rows, ['Total', '', ...totals]],
      { total: true, fontSize: 7.5 },
    ),
  ];
}

function contingentReplay(assessment: Assessment): Content[] {
  const { replay, exposure } = assessment;
  const first = new Map(replay.determined.map((month) => [month.period, month.figures?.net]));
  const changed = knownReplay(assessment, 'contingent').filter(
    (month) => month.figures && month.figures.net !== first.get(month.period),
  );
  if (changed.length === 0) return [];
  const contingent = ivaExposure(exposure, 'contingent');
  return [
    subheading('Si lo contingente resulta en contra'),
    paragraph(
      'El mismo cálculo, con las correcciones contingentes además de las determinadas. Solo se muestran los meses que cambian.',
    ),
    replayTable(changed),
    contingent > 0
      ? [
          surchargeTable(replay.contingent),
          footnote(
            `Arriba, los recargos de todos los períodos en este escenario. Lo que agrega al IVA determinado es el contingente: ${formatPesos(contingent)}.`,
          ),
        ]
      : [],
  ];
}

/** Nothing where no month could be replayed. */
export function replaySection(assessment: Assessment): Content[] {
  const months = knownReplay(assessment, 'determined');
  if (!months.some((month) => month.figures)) return [];
  const notes = months.filter((month) => month.figures && month.note);
  return [
    paragraph(
      'Un error en un mes con crédito de sobra no genera deuda ese mes: infla el remanente, y el impuesto nace cuando ese crédito se agota. Por eso se recalcula cada mes en orden, y los hallazgos no suman la exposición.',
    ),
    replayTable(months),
    footnote(
      'Resultado = débito − crédito − remanente previo; si es negativo, pasa reajustado al mes siguiente. IVA adeudado = resultado − IVA declarado, incluido el postergado. En rojo, bajo una cifra, la corrección que ya incluye.',
    ),
    [...new Set(notes.map((month) => month.note))].map((note) =>
      footnote(`${briefPeriods(notes.filter((month) => month.note === note).map((month) => month.period))}: ${note}`),
    ),
    contingentReplay(assessment),
  ];
}
