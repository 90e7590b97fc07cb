import { Link } from 'react-router';
import { Section } from '@/components/common/section';
import { FollowUpBadge } from '@/components/quick-view/findings/follow-up-badge';
import { useResource } from '@/lib/client/use-resource';
import { PATHS } from '@/lib/domain/pages';
import { formatPeriodShort } from '@/lib/domain/period';

/** Whoever's the client is, and whatever the owner filter says. */
export function OwnFollowUps() {
  const followUps = useResource('listOwnFollowUps', {}, { saved: true }).data?.followUps ?? [];
  if (followUps.length === 0) return null;
  return (
    <Section title="Mis seguimientos" flush>
      <ul className="max-h-80 overflow-y-auto">
        {followUps.map((followUp) => {
          const { riskSubjectId, key, name, title, period } = followUp;
          return (
            <li
              key={riskSubjectId + key}
              className="flex flex-wrap items-center justify-between gap-x-3 gap-y-1 border-t px-3 py-2 text-[13px] sm:px-4"
            >
              <Link to={`${PATHS.quickView(riskSubjectId)}?${new URLSearchParams({ hallazgo: key })}`} className="link">
                {name}: {title}
                {period && `, ${formatPeriodShort(period)}`}
              </Link>
              <FollowUpBadge followUp={followUp} />
            </li>
          );
        })}
      </ul>
    </Section>
  );
}
