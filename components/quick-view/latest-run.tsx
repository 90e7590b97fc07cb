import { faCheck } from '@fortawesome/free-solid-svg-icons';
import { useState } from 'react';
import { Alert } from '@/components/ui/alert';
import { Card } from '@/components/ui/card';
import { cn } from '@/components/ui/class-names';
import { Icon, Spinner } from '@/components/ui/icon';
import { Progress } from '@/components/ui/progress';
import type { Pipeline } from '@/lib/contracts/pipeline';
import type { RiskSubject } from '@/lib/contracts/risk-subject';
import { isRunning, PipelineStatus, STATUS_LABELS } from '@/lib/domain/pipeline-status';
import { formatInstant } from '@/lib/domain/santiago-time';

const STAGES = Object.values(PipelineStatus).filter((status) => status !== PipelineStatus.Error);

function RunStages({ run }: { run: Pipeline }) {
  const { status, progress } = run;
  const running = isRunning(status);
  const ended = run.sourceFailure ? 'Evaluación con lectura incompleta' : 'Evaluación lista';
  return (
    <div className="grid grid-cols-1 gap-2">
      <p role="status" className="flex items-center gap-2 text-[13px] font-medium">
        {running ? (
          <Spinner className="text-primary" />
        ) : (
          !run.sourceFailure && <Icon icon={faCheck} className="text-success" />
        )}
        {running ? `Etapa ${status} de ${STAGES.length}: ${STATUS_LABELS[status]}` : ended}
      </p>
      <ol aria-label="Etapas" className="grid grid-cols-5 gap-1">
        {STAGES.map((stage) => (
          <li key={stage} aria-current={stage === status ? 'step' : undefined}>
            <span
              className={cn(
                'block h-1.5 rounded-full bg-border transition-colors',
                stage <= status && 'bg-primary',
                running && stage === status && 'motion-safe:animate-pulse',
              )}
            />
            <span className="caption mt-1 block max-sm:sr-only">{STATUS_LABELS[stage]}</span>
          </li>
        ))}
      </ol>
      {running && progress && (
        <>
          <p className="caption tabular-nums">{progress.label}</p>
          <Progress label="Avance de la etapa" value={progress.done} max={progress.total} />
        </>
      )}
    </div>
  );
}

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
