import type { ClosingBoard, ClosingClient } from '../../../lib/contracts/closing.ts';
import type { YearBoard, YearClient } from '../../../lib/contracts/year-board.ts';
import { formatDate } from '../../../lib/domain/calendar-date.ts';
import { STEP_LABELS, TICKED_STEPS } from '../../../lib/domain/closing-steps.ts';
import { formatPeriod } from '../../../lib/domain/period.ts';
import { formatPesos } from '../../../lib/domain/pesos.ts';
import { formatRut } from '../../../lib/domain/rut.ts';
import { formatInstant } from '../../../lib/domain/santiago-time.ts';
import { SWORN_RETURNS, type SwornReturn, YEAR_STEP_LABELS } from '../../../lib/domain/yearly-returns.ts';
import { describeLateness, stepLabel } from '../../../lib/views/closing-words.ts';
import { type Column, dateCell, pesosCell, SAMPLE_LABEL, sentences, table } from '../../../lib/views/model.ts';
import { F29_LABELS } from '../../../lib/views/replay.ts';
import { JANUARY_LIST, yearWarnings } from '../../../lib/views/year-board.ts';
import { factSheet, tableSheet, writeWorkbook } from './workbook.ts';

const tickColumns = TICKED_STEPS.map(
  (step): Column<ClosingClient> => ({
    title: STEP_LABELS[step],
    width: 32,
    cell({ ticks }) {
      const tick = ticks.find((each) => each.step === step);
      return tick && `${tick.by}, ${formatInstant(tick.at)}`;
    },
  }),
);

type Board = Omit<ClosingBoard, 'hasBoth' | 'period' | 'clients'>;

function boardXlsx<Client extends ClosingClient | YearClient>(
  { today, sample, members, clients }: Board & { clients: Client[] },
  [unit, period]: [string, string],
  own: Column<Client>[],
): Promise<Uint8Array> {
  const ownerOf = ({ ownerId }: Client) => members.find(({ id }) => id === ownerId)?.name ?? 'Sin responsable';
  const columns: Column<Client>[] = [
    { title: 'Contribuyente', width: 44, cell: ({ name }) => name },
    { title: 'RUT', width: 14, cell: ({ rut }) => formatRut(rut) },
    { title: 'Responsable', width: 22, cell: (client) => ownerOf(client) },
    ...own,
  ];
  return writeWorkbook([
    tableSheet(table('Cierre', clients, columns)),
    factSheet('Notas', [
      [unit, period + (sample ? `. ${SAMPLE_LABEL}` : '')],
      ['Exportado el', dateCell(today)],
      ['Celdas vacías', 'Un monto vacío es desconocido, no cero.'],
    ]),
  ]);
}

export const closingXlsx = (board: Omit<ClosingBoard, 'hasBoth'>) =>
  boardXlsx(
    board,
    ['Mes', formatPeriod(board.period)],
    [
      { title: 'Total del mes', width: 16, cell: ({ owed }) => pesosCell(owed) },
      { title: 'Declarado', width: 16, cell: ({ declared }) => pesosCell(declared) },
      { title: 'Monto pagado', width: 16, cell: ({ paid }) => pesosCell(paid || null) },
      { title: 'Por pagar', width: 16, cell: ({ stillToPay }) => pesosCell(stillToPay) },
      { title: 'Plazo', width: 12, cell: ({ dueOn }) => dateCell(dueOn) },
      { title: 'Paso', width: 22, cell: stepLabel },
      { title: 'F29', width: 14, cell: ({ f29 }) => F29_LABELS[f29] },
      {
        title: 'Detalle',
        width: 60,
        cell: (client) => [describeLateness(client), client.sentBack, client.note].filter(Boolean).join(' '),
      },
      ...tickColumns,
    ],
  );

function swornCell({ summary, ticks }: YearClient, form: SwornReturn): string | null {
  const due = summary?.sworn.find((each) => each.form === form);
  const tick = ticks.find((each) => each.tick === form && !each.changed);
  if (!due) return null;
  return sentences(
    tick ? `Presentada: ${tick.by}, ${formatInstant(tick.at)}.` : due.certain ? 'Por presentar.' : 'Si corresponde.',
    !tick && due.dueOn && `Plazo: ${formatDate(due.dueOn)}.`,
    ...due.totals.map(({ title, pesos }) => `${title}: ${pesos === null ? 'faltan meses' : formatPesos(pesos)}.`),
  );
}

function sourceOf({ balance, summary }: YearClient): string | null {
  const soFar = summary?.estimate?.soFar;
  if (balance === null) return null;
  return summary?.filed ? 'Su F22' : `La estimación${soFar ? `, hasta ${formatPeriod(soFar)}` : ''}`;
}

export const yearBoardXlsx = (board: Omit<YearBoard, 'hasBoth'>) =>
  boardXlsx(
    board,
    ['Renta', String(board.year)],
    [
      { title: 'Pago', width: 16, cell: ({ balance }) => pesosCell(balance && Math.max(0, balance)) },
      { title: 'Devolución', width: 16, cell: ({ balance }) => pesosCell(balance && Math.max(0, -balance)) },
      { title: 'Según', width: 22, cell: sourceOf },
      { title: 'Plazo', width: 12, cell: ({ dueOn }) => dateCell(dueOn) },
      { title: 'Paso', width: 26, cell: ({ step }) => YEAR_STEP_LABELS[step] },
      { title: 'F22', width: 14, cell: ({ summary }) => F29_LABELS[summary?.f22 ?? 'unknown'] },
      { title: 'Detalle', width: 60, cell: (client) => yearWarnings(client).join(' ') },
      ...SWORN_RETURNS.map(
        (form): Column<YearClient> => ({ title: `DJ ${form}`, width: 40, cell: (client) => swornCell(client, form) }),
      ),
      ...JANUARY_LIST.map(
        ({ label, says, unknown }): Column<YearClient> => ({
          title: label,
          width: 44,
          cell: ({ summary }) => (summary && says(summary)) || (!summary || unknown(summary) ? 'Sin datos' : null),
        }),
      ),
    ],
  );
