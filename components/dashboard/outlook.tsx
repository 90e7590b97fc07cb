import { useState } from 'react';
import { Link } from 'react-router';
import { Alert } from '@/components/ui/alert';
import { currentHost } from '@/lib/client/current-host';
import { PATHS } from '@/lib/client/paths';
import { STORAGE_KEYS, storage } from '@/lib/client/storage';
import type { PortfolioStatistics } from '@/lib/contracts/dashboard';
import { NewsCard } from './news-card';
import { PortfolioTrend, RiskDistribution } from './portfolio-charts';
import { PostponedCard } from './postponed-card';
import { ActivityCard, CalendarCard, IndicatorsCard } from './reference-cards';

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
