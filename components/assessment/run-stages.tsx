import { faCheck } from '@fortawesome/free-solid-svg-icons';
import { cn } from '@/components/ui/class-names';
import { Icon, Spinner } from '@/components/ui/icon';
import { Progress } from '@/components/ui/progress';
import type { Pipeline } from '@/lib/contracts/pipeline';
import { isRunning, PipelineStatus, STATUS_LABELS } from '@/lib/domain/pipeline-status';

const STAGES = Object.values(PipelineStatus).filter((status) => status !== PipelineStatus.Error);

export function RunStages({ run }: { run: Pipeline }) {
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
