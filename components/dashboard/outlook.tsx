import { useState } from 'react';
import { Link } from 'react-router';
import { Loaded } from '@/components/common/loaded';
import { Section } from '@/components/common/section';
import { SubjectLink } from '@/components/common/subject-link';
import { Alert } from '@/components/ui/alert';
import { ToggleGroup } from '@/components/ui/toggle-group';
import { currentHost } from '@/lib/client/current-host';
import { PATHS } from '@/lib/client/paths';
import { useDashboard } from '@/lib/client/queries/dashboard';
import { STORAGE_KEYS, storage } from '@/lib/client/storage';
import type { PortfolioStatistics } from '@/lib/contracts/dashboard';
import { formatInstant } from '@/lib/domain/santiago-time';
import { PortfolioTrend, RiskDistribution } from './portfolio-charts';
import { PostponedCard } from './postponed-card';
import { ActivityCard, CalendarCard, IndicatorsCard } from './reference-cards';

const FEEDS = { getHighlights: 'Destacadas', getNews: 'Recientes' };
const TONES = { bad: 'border-level-critical', good: 'border-level-low', neutral: 'border-level-unknown' };

function NewsCard({ sample }: { sample: boolean | undefined }) {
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

function ExtensionOffer() {
  const [dismissed, setDismissed] = useState(() => storage.getItem(STORAGE_KEYS.extensionOffer) !== null);
  if (dismissed || currentHost().extension) return null;
  const dismiss = () => {
    storage.setItem(STORAGE_KEYS.extensionOffer, 'dismissed');
    setDismissed(true);
  };
  return (
    <Alert className="col-span-full" onDismiss={dismiss}>
      Con la extensión, Sereno te acompaña mientras trabajas en sii.cl.{' '}
      <Link to={`${PATHS.settings}#extension`} className="link">
        Cómo instalarla
      </Link>
    </Alert>
  );
}

/** The cards under the fold, which load after the first paint. They are cells of the dashboard's grid. */
export default function Outlook({
  statistics,
  sample,
}: {
  statistics: PortfolioStatistics;
  sample: boolean | undefined;
}) {
  return (
    <div className="contents">
      <PostponedCard sample={sample} />
      <NewsCard sample={sample} />
      <CalendarCard sample={sample} />
      <RiskDistribution statistics={statistics} />
      <PortfolioTrend sample={sample} />
      <div className="col-span-full grid grid-cols-1 items-start gap-3 sm:grid-cols-2 sm:gap-4">
        <IndicatorsCard />
        <ActivityCard sample={sample} />
      </div>
      <ExtensionOffer />
    </div>
  );
}
