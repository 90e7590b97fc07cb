import { Pesos } from '@/components/common/pesos';
import { Section } from '@/components/common/section';
import { SubjectLink } from '@/components/common/subject-link';
import { Collapsible } from '@/components/ui/collapsible';
import { useDashboard } from '@/lib/client/queries/dashboard';
import type { PostponedVat } from '@/lib/contracts/dashboard';
import type { CalendarDate } from '@/lib/domain/calendar-date';
import { describeDueDate } from '@/lib/domain/notices';
import { formatPeriodShort } from '@/lib/domain/period';
import { formatCount, formatInteger } from '@/lib/domain/pesos';

const OPEN_UP_TO = 5;

function Payments({ title, list, today }: { title: string; list: PostponedVat['coming']; today: CalendarDate }) {
  const { count, amount, items } = list;
  if (count === 0) return null;
  return (
    <Collapsible
      defaultOpen={count <= OPEN_UP_TO}
      summary={
        <span className="flex justify-between gap-3">
          {title}: {formatCount(count, 'pago')} <Pesos value={amount} className="font-semibold" />
        </span>
      }
    >
      <ul className="grid grid-cols-1 gap-1.5 py-1 pl-4.5 text-[13px]">
        {items.map(({ riskSubjectId, name, period, amount, dueOn }) => (
          <li key={riskSubjectId + period} className="grid grid-cols-[1fr_auto] gap-x-3">
            <p>
              <SubjectLink id={riskSubjectId} name={name} />
            </p>
            <Pesos value={amount} />
            <p className="caption col-span-2">
              De {formatPeriodShort(period)}: {describeDueDate(dueOn, today)}
            </p>
          </li>
        ))}
        {count > items.length && <li className="caption">Y {formatInteger(count - items.length)} más.</li>}
      </ul>
    </Collapsible>
  );
}

export function PostponedCard({ sample }: { sample: boolean | undefined }) {
  const { postponed, today } = useDashboard('getDeadlines', { sample }).data ?? {};
  if (!postponed || !today || postponed.coming.count + postponed.unconfirmed.count === 0) return null;
  return (
    <Section
      className="col-span-full"
      title="IVA postergado"
      description="Ningún F29 muestra si se pagó. Márcalo como pagado en cada cliente."
    >
      <div className="grid grid-cols-1 gap-x-10 md:grid-cols-2">
        <Payments title="Por vencer" list={postponed.coming} today={today} />
        <Payments title="Vencido, sin confirmar" list={postponed.unconfirmed} today={today} />
      </div>
    </Section>
  );
}
