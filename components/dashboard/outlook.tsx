import type { PortfolioStatistics } from '@/lib/contracts/dashboard';
import { ExtensionOffer } from './extension-offer';
import { NewsCard } from './news-card';
import { PortfolioTrend, RiskDistribution } from './portfolio-charts';
import { PostponedCard } from './postponed-card';
import { ActivityCard, CalendarCard, IndicatorsCard } from './reference-cards';

/** The cards under the fold, which load after the first paint. They are cells of the dashboard's grid. */
export default function Outlook({
  statistics,
  sample,
}: {
  statistics: PortfolioStatistics;
  sample: boolean | undefined;
}) {
  return (
    <div className="contents *:order-2">
      <div className="grid grid-cols-1 gap-3 sm:gap-4 sm:max-md:col-span-2">
        <RiskDistribution statistics={statistics} />
        <IndicatorsCard />
      </div>
      <PostponedCard sample={sample} />
      <PortfolioTrend sample={sample} />
      <NewsCard sample={sample} />
      <CalendarCard sample={sample} />
      <ActivityCard sample={sample} />
      <ExtensionOffer />
    </div>
  );
}
