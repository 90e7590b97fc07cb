import type { ClosingBoard, ClosingClient } from '../../../lib/contracts/closing.ts';
import { STEP_LABELS, TICKED_STEPS } from '../../../lib/domain/closing-steps.ts';
import { formatPeriod } from '../../../lib/domain/period.ts';
import { formatRut } from '../../../lib/domain/rut.ts';
import { formatInstant } from '../../../lib/domain/santiago-time.ts';
import { describeLateness, stepLabel } from '../../../lib/views/closing-words.ts';
import { type Column, dateCell, pesosCell, SAMPLE_LABEL, table } from '../../../lib/views/model.ts';
import { F29_LABELS } from '../../../lib/views/replay.ts';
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

export function closingXlsx({
  period,
  today,
  sample,
  members,
  clients,
}: Omit<ClosingBoard, 'hasBoth'>): Promise<Uint8Array> {
  const ownerOf = ({ ownerId }: ClosingClient) => members.find(({ id }) => id === ownerId)?.name ?? 'Sin responsable';
  const columns: Column<ClosingClient>[] = [
    { title: 'Contribuyente', width: 44, cell: ({ name }) => name },
    { title: 'RUT', width: 14, cell: ({ rut }) => formatRut(rut) },
    { title: 'Responsable', width: 22, cell: (client) => ownerOf(client) },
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
  ];
  return writeWorkbook([
    tableSheet(table('Cierre', clients, columns)),
    factSheet('Notas', [
      ['Mes', formatPeriod(period) + (sample ? `. ${SAMPLE_LABEL}` : '')],
      ['Exportado el', dateCell(today)],
      ['Celdas vacías', 'Un monto vacío es desconocido, no cero.'],
    ]),
  ]);
}
