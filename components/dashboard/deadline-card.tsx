import { Loaded } from '@/components/common/loaded';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { useDashboard } from '@/lib/client/queries/dashboard';
import type { Tally } from '@/lib/contracts/dashboard';
import { formatDateLong } from '@/lib/domain/calendar-date';
import { formatPeriod } from '@/lib/domain/period';
import { formatInteger } from '@/lib/domain/pesos';
import { TallyLink } from './tally-link';

const URGENT_DAYS = 5;

export const describeDaysLeft = (days: number): string => ['Hoy', 'Mañana'][days] ?? `En ${days} días`;

function Count({ tally, label, tone = '' }: { tally: Tally; label: string; tone?: string }) {
  return (
    <TallyLink tally={tally} className="grid rounded-md bg-muted/70 px-2 py-1.5 hover:bg-accent">
      <span className={`figure text-base font-semibold ${tally.count > 0 ? tone : ''}`}>
        {formatInteger(tally.count)}
      </span>{' '}
      <span className="caption">{label}</span>
    </TallyLink>
  );
}

export function DeadlineCard({ sample }: { sample: boolean | undefined }) {
  return (
    <Card className="flex flex-col gap-1.5 p-3 sm:p-4">
      <Loaded resource={useDashboard('deadlines/upcoming', { sample })} what="el próximo vencimiento">
        {({ next, provisional }) => (
          <>
            <h2 className="caption font-medium">F29 de {formatPeriod(next.period)}</h2>
            <p className="flex flex-wrap items-center gap-x-2 text-base font-semibold">
              Vence el {formatDateLong(next.date).replace(/ de \d+$/, '')}
              <Badge variant={next.daysLeft <= URGENT_DAYS ? 'severe' : 'secondary'}>
                {describeDaysLeft(next.daysLeft)}
              </Badge>
            </p>
            {provisional && <p className="caption">Fecha provisional: faltan feriados en los parámetros.</p>}
            <div className="mt-auto grid grid-cols-3 gap-1.5 pt-1">
              <Count tally={next.filed} label="presentados" tone="text-success" />
              <Count tally={next.pending} label="pendientes" tone={next.daysLeft <= URGENT_DAYS ? 'text-severe' : ''} />
              <Count tally={next.unknown} label="sin datos" />
            </div>
          </>
        )}
      </Loaded>
    </Card>
  );
}
