import { faClockRotateLeft, faRotateRight } from '@fortawesome/free-solid-svg-icons';
import { useState } from 'react';
import { Coverage, LevelBadge, StatusBadge } from '@/components/common/badges';
import { EmptyState } from '@/components/common/empty-state';
import { ExportButton } from '@/components/common/export-button';
import { Pesos } from '@/components/common/pesos';
import { SubjectLink } from '@/components/common/subject-link';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { call } from '@/lib/client/api';
import { useStartPipeline } from '@/lib/client/queries/pipelines';
import { selectPipeline, useLivePipeline, usePipelines } from '@/lib/client/stores/pipelines';
import type { Pipeline } from '@/lib/contracts/pipeline';
import { formatDate } from '@/lib/domain/calendar-date';
import { PipelineStatus } from '@/lib/domain/pipeline-status';
import { formatInstant } from '@/lib/domain/santiago-time';
import { describeAuthor, RunDialog } from './run-dialog';

function RunRow({ listed, withSubject, onOpen }: { listed: Pipeline; withSubject?: boolean; onOpen(): void }) {
  const run = useLivePipeline(listed);
  const isSelected = usePipelines((state) => state.selected?._id === run._id);
  const download = () => call('exportRun', { params: { id: run._id } });
  const retry = useStartPipeline();
  const { result, status } = run;
  return (
    <li
      aria-current={(withSubject && isSelected) || undefined}
      className="grid grid-cols-[1fr_auto] items-center gap-x-3 gap-y-1.5 border-t px-3 py-2.5 aria-[current]:shadow-[inset_2px_0_var(--color-primary)] sm:px-4"
    >
      {withSubject && (
        <p className="col-span-2">
          <SubjectLink id={run.riskSubjectId} name={run.riskSubjectName} sample={run.sample} />
        </p>
      )}
      <p className="flex flex-wrap items-center gap-x-2">
        {result ? <LevelBadge level={result.level} /> : <StatusBadge status={status} />}
        {result && run.sourceFailure && <Badge variant="warning">Lectura incompleta</Badge>}
        {run.whatIf && <Badge variant="outline">Simulación</Badge>}
        {result ? <Coverage of={result} /> : <span className="caption">{run.progress?.label}</span>}
      </p>
      <p className="text-right font-semibold">{result && <Pesos value={result.exposure} />}</p>
      {status === PipelineStatus.Error && <p className="col-span-2 text-xs">{run.errorDetails}</p>}
      {result && run.sourceFailure && <p className="col-span-2 line-clamp-3 text-xs">{run.sourceFailure}</p>}
      <p className="caption min-w-0">
        {formatInstant(run.createdAt)} · <span className="inline-block">{describeAuthor(run)}</span>
        <span className="block">Corte al {formatDate(run.asOf)}</span>
      </p>
      <div className="flex gap-1.5 *:h-7">
        {status === PipelineStatus.Error && (
          <Button
            variant="outline"
            size="sm"
            icon={faRotateRight}
            busy={retry.isPending}
            onClick={() =>
              retry.mutate({ riskSubjectId: run.riskSubjectId, ...(run.whatIf && { whatIf: true, asOf: run.asOf }) })
            }
          >
            Reintentar
          </Button>
        )}
        {status === PipelineStatus.Available && (
          <>
            <ExportButton format="pdf" aria-label="Descargar PDF" download={download}>
              PDF
            </ExportButton>
            <Button variant="outline" size="sm" onClick={onOpen}>
              Detalle
            </Button>
          </>
        )}
      </div>
    </li>
  );
}

export function RunList({
  runs,
  withSubject,
  filtered,
}: {
  runs: Pipeline[];
  withSubject?: boolean;
  filtered?: boolean;
}) {
  const [opened, setOpened] = useState<Pipeline | null>(null);
  if (runs.length === 0)
    return (
      <EmptyState
        icon={faClockRotateLeft}
        title={filtered ? 'Ninguna evaluación coincide' : 'Aún no hay evaluaciones'}
      />
    );
  return (
    <>
      <ul>
        {runs.map((run) => (
          <RunRow
            key={run._id}
            listed={run}
            withSubject={withSubject}
            onOpen={() => {
              selectPipeline(run);
              setOpened(run);
            }}
          />
        ))}
      </ul>
      {opened && <RunDialog run={opened} onClose={() => setOpened(null)} />}
    </>
  );
}
