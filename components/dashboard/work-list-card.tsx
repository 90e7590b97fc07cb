import { faMugHot } from '@fortawesome/free-solid-svg-icons';
import { useState } from 'react';
import { Coverage, LevelBadge } from '@/components/common/badges';
import { EmptyState } from '@/components/common/empty-state';
import { Loaded } from '@/components/common/loaded';
import { Pesos } from '@/components/common/pesos';
import { Section } from '@/components/common/section';
import { SubjectLink } from '@/components/common/subject-link';
import { Badge } from '@/components/ui/badge';
import { useDashboard } from '@/lib/client/queries/dashboard';
import type { WorkItem } from '@/lib/contracts/dashboard';
import { formatInteger } from '@/lib/domain/pesos';

const SHOWN_AT_FIRST = 8;
const SHOWN_AT_MOST = 1000;

function Item({ item }: { item: WorkItem }) {
  const { riskSubjectId, name, sample, assessment, urgent, reasons } = item;
  // The amount already stands at the right.
  const told = reasons.length > 1 ? reasons.filter(({ kind }) => kind !== 'exposure') : reasons;
  return (
    <li className="grid grid-cols-[1fr_auto] items-baseline gap-x-3 gap-y-1 border-t px-3 py-2 sm:px-4 sm:py-2.5">
      <p className="min-w-0 max-sm:text-[13px]">
        <SubjectLink id={riskSubjectId} name={name} sample={sample} />{' '}
        {urgent && <Badge variant="severe">Urgente</Badge>}
      </p>
      <Pesos value={assessment?.exposure} className="text-right font-semibold" />
      <p className="caption self-start">{told.map(({ text }) => text).join(' · ')}</p>
      <p className="flex flex-col items-end gap-x-2 self-start sm:flex-row-reverse sm:items-center">
        <LevelBadge level={assessment?.level} />
        {assessment && <Coverage of={assessment} />}
      </p>
    </li>
  );
}

export function WorkListCard({ sample, className }: { sample: boolean | undefined; className: string }) {
  const [limit, setLimit] = useState(SHOWN_AT_FIRST);
  return (
    <Section
      title="Quién te necesita hoy"
      action={<p className="caption">Por pesos y urgencia</p>}
      className={className}
      flush
    >
      <Loaded resource={useDashboard('getWorkList', { sample, limit })} what="la lista de trabajo" inset>
        {({ items, total }) => (
          <>
            {total === 0 && <EmptyState icon={faMugHot} title="Nadie tiene algo pendiente" />}
            <ol>
              {items.map((item) => (
                <Item key={item.riskSubjectId} item={item} />
              ))}
            </ol>
            {total > items.length && limit < SHOWN_AT_MOST && (
              <p className="border-t px-3 py-2.5 text-[13px] sm:px-4">
                <button type="button" className="link" onClick={() => setLimit(Math.min(SHOWN_AT_MOST, limit * 4))}>
                  Ver más (quedan {formatInteger(total - items.length)})
                </button>
              </p>
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}
