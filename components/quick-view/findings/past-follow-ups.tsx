import { Section } from '@/components/common/section';
import { Collapsible } from '@/components/ui/collapsible';
import type { FollowUp } from '@/lib/contracts/follow-up';
import { formatPeriod } from '@/lib/domain/period';
import { FollowUpEntries, FollowUpPanel } from './follow-up';
import { FollowUpBadge } from './follow-up-badge';

/** Those whose finding is no longer open: closed, or waiting for the data that would tell. */
export function PastFollowUps({ subjectId, followUps }: { subjectId: string; followUps: FollowUp[] }) {
  if (followUps.length === 0) return null;
  return (
    <Section title="Otros seguimientos">
      {followUps.map((followUp) => (
        <Collapsible
          key={`${followUp.key} ${followUp.closedAt}`}
          defaultOpen={!followUp.closedAt}
          summary={
            <>
              {followUp.title}
              {followUp.period && `, ${formatPeriod(followUp.period)}`} <FollowUpBadge followUp={followUp} />
            </>
          }
        >
          {followUp.closedAt ? (
            <FollowUpEntries entries={followUp.entries} />
          ) : (
            <>
              <p className="caption mb-2">Sigue abierto: a la última evaluación le faltaron datos para revisarlo.</p>
              <FollowUpPanel subjectId={subjectId} findingKey={followUp.key} followUp={followUp} />
            </>
          )}
        </Collapsible>
      ))}
    </Section>
  );
}
