import { faArrowLeft, faUserSlash } from '@fortawesome/free-solid-svg-icons';
import { Link, useParams } from 'react-router';
import { EmptyState } from '@/components/common/empty-state';
import { Loaded } from '@/components/common/loaded';
import { Card } from '@/components/ui/card';
import { Icon } from '@/components/ui/icon';
import { ApiError } from '@/lib/client/api-error';
import { PATHS } from '@/lib/client/paths';
import { useNotices } from '@/lib/client/queries/notices';
import { useFinishedPipeline, usePipelineList } from '@/lib/client/queries/pipelines';
import { useSubject } from '@/lib/client/queries/subjects';
import { useLivePipeline } from '@/lib/client/stores/pipelines';
import type { RiskSubject } from '@/lib/contracts/risk-subject';
import { PipelineStatus } from '@/lib/domain/pipeline-status';
import { DataCard } from './data-card';
import { DetailTabs } from './detail-tabs';
import { LatestRun } from './latest-run';
import { Notices } from './notices';
import { ObligationsCard } from './obligations-card';
import { ResultCard } from './result-card';
import { PendingNoticeAlert } from './sii-notices/pending-alert';
import { SubjectHeader } from './subject-header';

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
      <DataCard subject={subject} />
      <DetailTabs subject={subject} assessed={assessed.data} />
    </>
  );
}

export default function QuickViewScreen() {
  const { risksubjectid = '' } = useParams();
  const subject = useSubject(encodeURIComponent(risksubjectid));
  const gone = subject.error instanceof ApiError && [400, 404].includes(subject.error.status);
  return (
    <>
      <Link
        to={PATHS.portfolio}
        className="caption -mb-2 flex w-fit items-center gap-1.5 rounded-xs py-1 font-medium hover:text-primary sm:-mb-3"
      >
        <Icon icon={faArrowLeft} /> Volver a la cartera
      </Link>
      {gone ? (
        <Card className="mt-2">
          <EmptyState icon={faUserSlash} title="Este contribuyente no está en tu cartera">
            Puede que alguien lo haya eliminado.
          </EmptyState>
        </Card>
      ) : (
        <Loaded resource={subject} what="el contribuyente">
          {(loaded) => <QuickView key={loaded.id} subject={loaded} />}
        </Loaded>
      )}
    </>
  );
}
