import { useState } from 'react';
import {
  useFinishedPipeline,
  usePipelineList,
  useRefreshStandings,
  useStartPipeline,
} from '@/lib/client/queries/pipelines';
import { useLivePipeline } from '@/lib/client/stores/pipelines';
import { useResource } from '@/lib/client/use-resource';
import type { Pipeline } from '@/lib/contracts/pipeline';
import type { RiskSubject } from '@/lib/contracts/risk-subject';
import { isRunning, PipelineStatus } from '@/lib/domain/pipeline-status';

const WHAT_IFS_WATCHED = 5;

/** The run that the quick view shows: the client's standing, or a what-if asked for during this visit. */
export function useShownRun({ id: riskSubjectId, assessment: standing }: RiskSubject) {
  const [asked, setAsked] = useState<Pipeline>();
  const latest = usePipelineList(1, asked ? WHAT_IFS_WATCHED : 1, riskSubjectId, { whatIf: asked !== undefined });
  const listed = latest.data?.data ?? [];
  const run = useLivePipeline(
    asked ? (listed.find(({ _id }) => _id === asked._id) ?? asked) : listed.find(({ whatIf }) => !whatIf),
  );
  const assessedId = run?.status === PipelineStatus.Available ? run._id : standing?.pipelineId;
  const assessed = useFinishedPipeline(assessedId, { keepPrevious: true });
  const whatIf = assessed.data?.whatIf ? assessed.data : undefined;
  const currency = useResource('getRunCurrency', whatIf ? { params: { id: whatIf._id } } : null);
  const start = useStartPipeline();
  const refresh = useRefreshStandings();

  const evaluate = (asOf?: string) =>
    start.mutateAsync({ riskSubjectId, asOf, whatIf: asOf !== undefined }).then(
      (started) => setAsked(started.whatIf ? started : undefined),
      // The action has shown it.
      () => undefined,
    );
  const outdated = whatIf ? currency.data?.outdated : assessed.data?._id === standing?.pipelineId && standing?.outdated;
  return {
    latest,
    run,
    assessedId,
    assessed,
    whatIf,
    outdated: outdated || [],
    evaluating: start.isPending || refresh.isPending || (run !== undefined && isRunning(run.status)),
    /** With a date, a what-if. */
    evaluate,
    recalculate: () => (whatIf ? evaluate(whatIf.asOf) : refresh.mutate([riskSubjectId])),
    backToToday: () => setAsked(undefined),
  };
}
