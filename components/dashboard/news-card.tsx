import { useState } from 'react';
import { Link } from 'react-router';
import { Loaded } from '@/components/common/loaded';
import { SampleBadge } from '@/components/common/sample-badge';
import { Section } from '@/components/common/section';
import { ToggleGroup } from '@/components/ui/toggle-group';
import { PATHS } from '@/lib/client/paths';
import { useDashboard } from '@/lib/client/queries/dashboard';
import { formatInstant } from '@/lib/domain/santiago-time';

const FEEDS = { 'news/highlights': 'Destacadas', news: 'Recientes' };
const TONES = { bad: 'border-level-critical', good: 'border-level-low', neutral: 'border-level-unknown' };

export function NewsCard({ sample }: { sample: boolean | undefined }) {
  const [feed, setFeed] = useState<keyof typeof FEEDS>('news/highlights');
  return (
    <Section
      title="Novedades"
      action={<ToggleGroup label="Novedades" hideLabel options={FEEDS} pressed={[feed]} onPress={setFeed} />}
    >
      <Loaded resource={useDashboard(feed, { sample, limit: feed === 'news' ? 10 : 3 })} what="las novedades">
        {({ news }) => (
          <>
            {news.length === 0 && (
              <p className="caption">{feed === 'news' ? 'Aún no hay novedades.' : 'Sin malas noticias en 30 días.'}</p>
            )}
            {news.map(({ id, tone, title, message, at, riskSubjectId, riskSubjectName, sample: invented }) => (
              <div key={id} className={`border-l-2 pl-2.5 text-[13px] ${TONES[tone]}`}>
                <Link
                  to={PATHS.quickView(riskSubjectId)}
                  className="rounded-xs font-medium hover:text-primary hover:underline"
                >
                  {title}
                </Link>
                <p className="text-xs">{message}</p>
                <p className="caption">
                  {riskSubjectName} · <span className="figure">{formatInstant(at)}</span>{' '}
                  <SampleBadge sample={invented} />
                </p>
              </div>
            ))}
          </>
        )}
      </Loaded>
    </Section>
  );
}
