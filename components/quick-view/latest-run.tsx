import { useState } from 'react';
import { RunStages } from '@/components/assessment/run-stages';
import { Alert } from '@/components/ui/alert';
import { Card } from '@/components/ui/card';
import type { Pipeline } from '@/lib/contracts/pipeline';
import type { RiskSubject } from '@/lib/contracts/risk-subject';
import { isRunning, PipelineStatus } from '@/lib/domain/pipeline-status';
import { formatInstant } from '@/lib/domain/santiago-time';

/** The stages of a run seen during this visit, or why the latest one failed. */
export function LatestRun({ run, subject }: { run: Pipeline | undefined; subject: RiskSubject }) {
  const [endedBeforeVisit] = useState(subject.status && !isRunning(subject.status) ? subject.latestPipelineId : null);
  if (!run) return null;
  if (run.status === PipelineStatus.Error)
    return (
      <Alert variant="destructive">
        <p className="font-semibold">La evaluación del {formatInstant(run.createdAt)} falló.</p>
        <p>{run.errorDetails}</p>
        {subject.assessment && (
          <p className="mt-1 font-medium">
            Lo que ves abajo es la evaluación anterior, del {formatInstant(subject.assessment.assessedAt)}.
          </p>
        )}
      </Alert>
    );
  // A run that fetches nothing ends at once, and its stages would only push the page about.
  if (run._id === endedBeforeVisit || run.automatic || run.whatIf) return null;
  return (
    <Card className="p-3 sm:px-4">
      <RunStages run={run} />
    </Card>
  );
}
