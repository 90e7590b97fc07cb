import { useState } from 'react';
import { Loaded } from '@/components/common/loaded';
import { Section } from '@/components/common/section';
import { SubjectLink } from '@/components/common/subject-link';
import { ToggleGroup } from '@/components/ui/toggle-group';
import { useDashboard } from '@/lib/client/queries/dashboard';
import { formatInstant } from '@/lib/domain/santiago-time';

const FEEDS = { getHighlights: 'Destacadas', getNews: 'Recientes' };
const TONES = { bad: 'border-level-critical', good: 'border-level-low', neutral: 'border-level-unknown' };

export function NewsCard({ sample }: { sample: boolean | undefined }) {
  const [feed, setFeed] = useState<keyof typeof FEEDS>('getHighlights');
  return (
    <Section
      title="Novedades"
      action={<ToggleGroup label="Novedades" hideLabel options={FEEDS} pressed={[feed]} onPress={setFeed} />}
    >
      <Loaded resource={useDashboard(feed, { sample, limit: feed === 'getNews' ? 10 : 3 })} what="las novedades">
        {({ news }) => (
          <>
            {news.length === 0 && (
              <p className="caption">
                {feed === 'getNews' ? 'Aún no hay novedades.' : 'Sin malas noticias en 30 días.'}
              </p>
            )}
            {news.map(({ id, tone, title, message, at, riskSubjectId, riskSubjectName, sample: invented }) => (
              <div key={id} className={`border-l-2 pl-2.5 text-[13px] ${TONES[tone]}`}>
                <SubjectLink id={riskSubjectId} name={riskSubjectName} sample={invented} />
                <p className="text-xs">
                  {title}. {message}
                </p>
                <p className="caption">{formatInstant(at)}</p>
              </div>
            ))}
          </>
        )}
      </Loaded>
    </Section>
  );
}
