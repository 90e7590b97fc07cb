import type { ComponentType } from 'react';
import { useTab } from '@/components/common/use-tab';
import { Tabs, TabsContent, TabsList } from '@/components/ui/tabs';
import type { Assessment } from '@/lib/contracts/assessment';
import type { Pipeline } from '@/lib/contracts/pipeline';
import type { RiskSubject } from '@/lib/contracts/risk-subject';
import { ActivityTab } from './activity/activity-tab';
import { CoverageTab } from './coverage/coverage-tab';
import { FindingsTab } from './findings/findings-tab';
import { MonthsTab } from './months/months-tab';
import { ProfileTab } from './profile/profile-tab';
import { NoticesTab } from './sii-notices/notices-tab';
import { TABS, TABS_ANCHOR } from './tab-links';
import { TrendsTab } from './trends/trends-tab';
import { YearTab } from './year/year-tab';

const OF_AN_ASSESSMENT: Record<
  string,
  ComponentType<{ assessment: Assessment; pipelineId: string; subject: RiskSubject }>
> = {
  hallazgos: FindingsTab,
  meses: MonthsTab,
  cobertura: CoverageTab,
  tendencias: TrendsTab,
};

const BEFORE_ASSESSING = {
  actividad: TABS.actividad,
  anual: TABS.anual,
  notificaciones: TABS.notificaciones,
  ficha: TABS.ficha,
};

export function DetailTabs({ subject, assessed }: { subject: RiskSubject; assessed: Pipeline | undefined }) {
  const assessment = assessed?.riskAssessment;
  const tabs = assessment || subject.assessment ? TABS : BEFORE_ASSESSING;
  const tab = useTab(tabs);
  const Content = OF_AN_ASSESSMENT[tab.value];
  return (
    <Tabs id={TABS_ANCHOR} {...tab}>
      <TabsList aria-label="Detalle" tabs={tabs} />
      <TabsContent value={tab.value}>
        {Content && assessment && <Content assessment={assessment} pipelineId={assessed._id} subject={subject} />}
        {tab.value === 'actividad' && <ActivityTab subjectId={subject.id} />}
        {tab.value === 'anual' && <YearTab subject={subject} />}
        {tab.value === 'notificaciones' && <NoticesTab subjectId={subject.id} />}
        {tab.value === 'ficha' && <ProfileTab subject={subject} />}
      </TabsContent>
    </Tabs>
  );
}
