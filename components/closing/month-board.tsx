import { faListCheck } from '@fortawesome/free-solid-svg-icons';
import { useState } from 'react';
import { Link } from 'react-router';
import { Pesos } from '@/components/common/pesos';
import { Badge, type BadgeVariant } from '@/components/ui/badge';
import { Button, buttonVariants } from '@/components/ui/button';
import { TableHead } from '@/components/ui/table';
import { call } from '@/lib/client/api';
import { PATHS } from '@/lib/client/paths';
import { useJustTicked, useTick } from '@/lib/client/queries/closing';
import { useMarkIdle } from '@/lib/client/queries/drafts';
import { useExport } from '@/lib/client/queries/exports';
import type { ClosingBoard, ClosingClient, ClosingSelection } from '@/lib/contracts/closing';
import { formatDate } from '@/lib/domain/calendar-date';
import {
  CLOSING_STEPS,
  type ClosingStep,
  isClosed,
  isFiled,
  STEP_LABELS,
  type TickedStep,
} from '@/lib/domain/closing-steps';
import type { Period } from '@/lib/domain/period';
import { formatInstant } from '@/lib/domain/santiago-time';
import { describeLateness, mustBeCorrected, stepLabel } from '@/lib/views/closing-words';
import { describeRecord } from '@/lib/views/draft-reading';
import { Board } from './board';
import { MonthDialog } from './month-dialog';

const VARIANTS: Record<ClosingStep, BadgeVariant> = {
  'registers-missing': 'outline',
  'draft-incomplete': 'warning',
  ready: 'default',
  reviewed: 'default',
  told: 'default',
  filed: 'default',
  paid: 'success',
  'not-required': 'outline',
};

const FILTERS = [
  { key: 'diferencia', label: 'Con diferencia', has: ({ difference }: ClosingClient) => difference !== null },
  { key: 'vencido', label: 'Con el plazo vencido', has: ({ late }: ClosingClient) => late },
  ...CLOSING_STEPS.map((key) => ({ key, label: STEP_LABELS[key], has: ({ step }: ClosingClient) => step === key })),
];

/** Work first. Rows keep their place from one step to the next. */
const rankOf = (client: ClosingClient): number => (mustBeCorrected(client) ? 0 : isClosed(client.step) ? 2 : 1);

interface RowProps {
  client: ClosingClient;
  period: Period;
  onOpen(): void;
}

/** The one thing that moves this client on. */
function NextAction({ client, period, onOpen }: RowProps) {
  const ticking = useTick(client, period);
  const waits = useJustTicked() || client.needsDraft;
  const button = (label: string, act: () => void) => (
    <Button
      variant="secondary"
      size="sm"
      busy={ticking.isPending}
      aria-disabled={waits || ticking.isPending}
      onClick={waits ? undefined : act}
    >
      {label}
    </Button>
  );
  const tick = (step: TickedStep, amount?: number) => () => ticking.mutate({ step, on: true, amount });
  const link = (label: string, to: string) => (
    <Link to={to} className={buttonVariants({ variant: 'secondary', size: 'sm' })}>
      {label}
    </Link>
  );
  if (mustBeCorrected(client)) return button('Ver diferencia', onOpen);
  return {
    'registers-missing': link('Cargar registros', PATHS.quickView(client.riskSubjectId)),
    'draft-incomplete': link('Completar', PATHS.draft(client.riskSubjectId, period)),
    ready: button('Marcar revisado', tick('reviewed')),
    reviewed: button('Avisar al cliente', onOpen),
    told: button('Marcar presentado', tick('filed')),
    filed: button('Marcar pagado', tick('paid', client.owed || undefined)),
    paid: null,
    'not-required': null,
  }[client.step];
}

function Cells(props: RowProps) {
  const { client, period, onOpen } = props;
  const { riskSubjectId, name, step, dueOn, needsDraft, difference } = client;
  const tick = client.ticks.find((each) => each.step === step);
  const record = !isFiled(step) && client.toPay !== null && client.record;
  const isBare = !(client.late || client.sentBack || client.note || record || tick);
  return (
    <>
      <td className="text-right md:pr-5!">
        {step !== 'not-required' && (
          <Link to={PATHS.draft(riskSubjectId, period)} title="Abrir el borrador" className="hover:underline">
            <Pesos
              value={client.stillToPay}
              unknown={needsDraft ? 'Calculando…' : 'Sin calcular'}
              className="text-sm font-semibold"
            />
          </Link>
        )}
        {!isClosed(step) && !client.late && !difference && (
          <span className="caption block whitespace-nowrap">hasta el {formatDate(dueOn)}</span>
        )}
      </td>
      <td className={`order-1 md:w-[38%] ${isBare ? 'min-w-20 self-center' : 'basis-full'}`}>
        <Badge variant={difference ? 'warning' : VARIANTS[step]}>{stepLabel(client)}</Badge>
        <span className="caption mt-0.5 block *:block empty:hidden">
          {client.late && <strong className="font-medium text-destructive">{describeLateness(client)}</strong>}
          {client.sentBack && <strong className="font-medium text-warning">{client.sentBack}</strong>}
          {client.note && <span>{client.note}</span>}
          {record && <span>{describeRecord(record)}</span>}
          {tick && <span>{`${tick.by}, el ${formatInstant(tick.at)}`}</span>}
        </span>
      </td>
      <td className="order-2 ml-auto md:pr-4!">
        <span className="flex justify-end gap-1.5">
          <NextAction {...props} />
          <Button
            variant="outline"
            size="icon-sm"
            icon={faListCheck}
            title="Pasos, mensaje y contacto"
            aria-label={`Pasos, mensaje y contacto de ${name}`}
            onClick={onOpen}
          />
        </span>
      </td>
    </>
  );
}

function MarkIdle({ clients, period, onDone }: { clients: ClosingClient[]; period: Period; onDone(): void }) {
  const marking = useMarkIdle(period, onDone);
  const riskSubjectIds = clients.map(({ riskSubjectId }) => riskSubjectId);
  return (
    <Button
      variant="outline"
      size="sm"
      busy={marking.isPending}
      onClick={() => marking.mutate({ riskSubjectIds, idle: true })}
    >
      Sin movimiento
    </Button>
  );
}

export function MonthBoard({ board: { period, members, clients } }: { board: ClosingBoard }) {
  const [openId, setOpenId] = useState<string | null>(null);
  const open = clients.find(({ riskSubjectId }) => riskSubjectId === openId);
  const exporting = useExport((body: ClosingSelection) => call('exportClosing', { body }));
  return (
    <>
      <Board
        label="Cierre del mes"
        clients={clients.toSorted((a, b) => rankOf(a) - rankOf(b))}
        members={members}
        filters={FILTERS}
        heads={
          <>
            <TableHead numeric className="max-md:flex-1 max-md:pr-3 md:pr-5">
              Por pagar
            </TableHead>
            <TableHead className="max-md:hidden">Paso</TableHead>
            <TableHead className="max-md:hidden">
              <span className="sr-only">Acciones</span>
            </TableHead>
          </>
        }
        cells={(client) => <Cells client={client} period={period} onOpen={() => setOpenId(client.riskSubjectId)} />}
        actions={(chosen, clear) => <MarkIdle clients={chosen} period={period} onDone={clear} />}
        exporting={{ busy: exporting.isPending, run: (riskSubjectIds) => exporting.mutate({ period, riskSubjectIds }) }}
      />
      {open && <MonthDialog client={open} period={period} onClose={() => setOpenId(null)} />}
    </>
  );
}
