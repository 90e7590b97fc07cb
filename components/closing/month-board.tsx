import { Link } from 'react-router';
import { Pesos } from '@/components/common/pesos';
import { Badge, type BadgeVariant } from '@/components/ui/badge';
import { Button, buttonVariants } from '@/components/ui/button';
import { call } from '@/lib/client/api';
import { PATHS } from '@/lib/client/paths';
import { useTick } from '@/lib/client/queries/closing';
import { useMarkIdle } from '@/lib/client/queries/drafts';
import type { ClosingBoard, ClosingClient } from '@/lib/contracts/closing';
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
import { Board, StepButton } from './board';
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

function NextAction({ client, period, onOpen }: RowProps) {
  const ticking = useTick(client, period);
  const button = (label: string, act: () => void) => (
    <StepButton busy={ticking.isPending} outdated={client.needsDraft} onClick={act}>
      {label}
    </StepButton>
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

function Cells({ client, period }: Omit<RowProps, 'onOpen'>) {
  const { riskSubjectId, step, dueOn, needsDraft, difference } = client;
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
  return (
    <Board
      label="Cierre del mes"
      clients={clients.toSorted((a, b) => rankOf(a) - rankOf(b))}
      members={members}
      filters={FILTERS}
      amountLabel="Por pagar"
      cells={(client) => <Cells client={client} period={period} />}
      next={(client, open) => <NextAction client={client} period={period} onOpen={open} />}
      dialogLabel="Pasos, mensaje y contacto"
      dialog={(client, close) => <MonthDialog client={client} period={period} onClose={close} />}
      actions={(chosen, clear) => <MarkIdle clients={chosen} period={period} onDone={clear} />}
      download={(riskSubjectIds) => call('exportClosing', { body: { period, riskSubjectIds } })}
    />
  );
}
