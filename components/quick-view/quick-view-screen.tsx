import { Loaded } from '@/components/common/loaded';
import { useNotices } from '@/lib/client/queries/notices';
import { useFinishedPipeline, usePipelineList } from '@/lib/client/queries/pipelines';
import { useLivePipeline } from '@/lib/client/stores/pipelines';
import type { RiskSubject } from '@/lib/contracts/risk-subject';
import { PipelineStatus } from '@/lib/domain/pipeline-status';
import { DataCard } from './data-card';
import { DetailTabs } from './detail-tabs';
import { LatestRun } from './latest-run';
import { Notices } from './notices';
import { ObligationsCard } from './obligations-card';
import { PaymentsCard } from './payments/payments-card';
import { ResultCard } from './result-card';
import { PendingNoticeAlert } from './sii-notices/pending-alert';
import { SubjectHeader } from './subject-header';
import { SubjectPage } from './subject-page';

function QuickView({ subject }: { subject: RiskSubject }) {
  const latest = usePipelineList(1, 1, subject.id);
  const run = useLivePipeline(latest.data?.data[0]);
  const assessedId = run?.status === PipelineStatus.Available ? run._id : subject.assessment?.pipelineId;
  const assessed = useFinishedPipeline(assessedId, { keepPrevious: true });
  const assessment = assessed.data?.riskAssessment;
  const notices = useNotices(subject.id);
  return (
    <>
      <SubjectHeader subject={subject} run={run} assessedId={assessedId} />
      {latest.isError && (
        <Loaded resource={latest} what="el estado de su última evaluación">
          {() => null}
        </Loaded>
      )}
      <LatestRun run={run} subject={subject} />
      <Notices subject={subject} assessed={assessed.data} run={run} />
      {notices.data && <PendingNoticeAlert list={notices.data} />}
      <ResultCard subject={subject} assessed={assessedId ? assessed : null} />
      {assessment && !notices.isPending && <ObligationsCard assessment={assessment} notices={notices.data ?? null} />}
      {assessment?.payments?.length ? <PaymentsCard subjectId={subject.id} payments={assessment.payments} /> : null}
      <DataCard subject={subject} />
      <DetailTabs subject={subject} assessed={assessed.data} />
    </>
  );
}

export default function QuickViewScreen() {
  return <SubjectPage>{(subject) => <QuickView key={subject.id} subject={subject} />}</SubjectPage>;
}
