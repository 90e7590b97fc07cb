import { Loaded } from '@/components/common/loaded';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { useDashboard } from '@/lib/client/queries/dashboard';
import type { Tally, UpcomingDeadlines } from '@/lib/contracts/dashboard';
import { formatDateLong } from '@/lib/domain/calendar-date';
import { formatPeriod } from '@/lib/domain/period';
import { formatInteger } from '@/lib/domain/pesos';
import { TallyLink } from './tally-link';

const URGENT_DAYS = 5;

export const describeDaysLeft = (days: number): string => ['Hoy', 'Mañana'][days] ?? `En ${days} días`;

function Count({ tally, label, one = label, tone = '' }: { tally: Tally; label: string; one?: string; tone?: string }) {
  return (
    <TallyLink tally={tally} className="grid rounded-md bg-muted/70 px-2 py-1.5 hover:bg-accent">
      <span className={`figure text-base font-semibold ${tally.count > 0 ? tone : ''}`}>
        {formatInteger(tally.count)}
      </span>{' '}
      <span className="caption">{tally.count === 1 ? one : label}</span>
    </TallyLink>
  );
}

const dayOf = (date: string): string => formatDateLong(date).replace(/ de \d+$/, '');

function When({ date, daysLeft, withPaymentEndedOn }: UpcomingDeadlines['next']) {
  const past = daysLeft < 0;
  return (
    <>
      <p className="flex flex-wrap items-center gap-x-2 text-base font-semibold">
        {withPaymentEndedOn ? `Venció el ${dayOf(withPaymentEndedOn)}` : `Vence el ${dayOf(date)}`}
        {!withPaymentEndedOn && (
          <Badge variant={daysLeft <= URGENT_DAYS ? 'severe' : 'secondary'}>{describeDaysLeft(daysLeft)}</Badge>
        )}
      </p>
      {withPaymentEndedOn && (
        <p className="caption">
          Sin pago o sin movimiento, {past ? 'venció' : 'vence'} el {dayOf(date)}.
        </p>
      )}
    </>
  );
}

function Counts({
  daysLeft,
  withPaymentEndedOn,
  filed,
  due,
  unconfirmed,
  overdue,
  unknown,
}: UpcomingDeadlines['next']) {
  const pressing = withPaymentEndedOn || daysLeft <= URGENT_DAYS;
  return (
    <div className="mt-auto flex flex-wrap gap-1.5 pt-1 *:grow *:basis-20">
      <Count tally={filed} label="presentados" one="presentado" tone="text-success" />
      {daysLeft >= 0 && (
        <Count
          tally={due}
          label={withPaymentEndedOn ? 'hasta el 28' : 'pendientes'}
          one={withPaymentEndedOn ? undefined : 'pendiente'}
          tone={pressing ? 'text-severe' : ''}
        />
      )}
      {(withPaymentEndedOn || overdue.count > 0) && (
        <Count tally={overdue} label="vencidos" one="vencido" tone="text-destructive" />
      )}
      {unconfirmed.count > 0 && <Count tally={unconfirmed} label="por confirmar" tone="text-severe" />}
      <Count tally={unknown} label="sin datos" />
    </div>
  );
}

export function DeadlineCard({ sample }: { sample: boolean | undefined }) {
  return (
    <Card className="flex flex-col gap-1.5 p-3 sm:p-4">
      <Loaded resource={useDashboard('getDeadlines', { sample })} what="el próximo vencimiento">
        {({ next, provisional }) => (
          <>
            <h2 className="caption font-medium">F29 de {formatPeriod(next.period)}</h2>
            <When {...next} />
            {provisional && <p className="caption">Fecha provisional: faltan feriados en los parámetros.</p>}
            <Counts {...next} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
