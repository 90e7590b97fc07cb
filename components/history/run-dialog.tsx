import { useState } from 'react';
import { Changes } from '@/components/assessment/changes';
import { ExpositionAreas } from '@/components/assessment/exposition-areas';
import { Arithmetic, Breakdown, Verdict } from '@/components/assessment/verdict';
import { SampleBadge } from '@/components/common/badges';
import { ExportButton } from '@/components/common/export-button';
import { Loaded } from '@/components/common/loaded';
import { Section } from '@/components/common/section';
import { Alert } from '@/components/ui/alert';
import { Collapsible } from '@/components/ui/collapsible';
import { Dialog } from '@/components/ui/dialog';
import { SelectField } from '@/components/ui/field';
import { call } from '@/lib/client/api';
import { useFinishedPipeline, usePipelineChanges, usePipelineList } from '@/lib/client/queries/pipelines';
import { useResource } from '@/lib/client/use-resource';
import type { Pipeline } from '@/lib/contracts/pipeline';
import { formatDate } from '@/lib/domain/calendar-date';
import { formatPesos } from '@/lib/domain/pesos';
import { formatInstant } from '@/lib/domain/santiago-time';
import { areasOf } from '@/lib/views/not-checked';
import { describeCurrency } from '@/lib/views/standing-words';

const describeCutOff = ({ asOf, whatIf }: Pipeline): string =>
  `${whatIf ? 'simulación' : 'corte'} al ${formatDate(asOf)}`;

export const describeAuthor = ({ automatic, createdBy }: Pipeline): string =>
  automatic ? `${createdBy}, tras un cambio` : createdBy;

function describeOption(run: Pipeline): string {
  const exposure = typeof run.result?.exposure === 'number' ? formatPesos(run.result.exposure) : 'sin datos';
  return `${formatInstant(run.createdAt)} · ${describeCutOff(run)} · ${exposure}`;
}

const RUNS_OFFERED = 400;

function Difference({ run, other }: { run: Pipeline; other: Pipeline }) {
  const [earlier, later] = other.createdAt < run.createdAt ? [other, run] : [run, other];
  return (
    <>
      <p className="caption">
        Del {formatInstant(earlier.createdAt)} ({describeCutOff(earlier)}) al {formatInstant(later.createdAt)} (
        {describeCutOff(later)})
      </p>
      <Loaded resource={usePipelineChanges(later._id, earlier._id)} what="la comparación">
        {({ changes }) => changes && <Changes changes={changes} />}
      </Loaded>
    </>
  );
}

function RunComparison({ run }: { run: Pipeline }) {
  const [chosenId, setChosenId] = useState<string>();
  return (
    <Section title="Comparación">
      <Loaded resource={usePipelineList(1, RUNS_OFFERED, run.riskSubjectId)} what="sus otras evaluaciones">
        {({ data }) => {
          const others = data.filter(({ _id, result }) => result && _id !== run._id);
          const other =
            others.find(({ _id }) => _id === chosenId) ??
            others.find(({ createdAt, whatIf }) => createdAt < run.createdAt && !whatIf) ??
            others.findLast(({ whatIf }) => !whatIf);
          if (others.length === 0) return <p className="caption">No tiene otra evaluación con la cual comparar.</p>;
          const options = Object.fromEntries(others.map((each) => [each._id, describeOption(each)]));
          return (
            <>
              <SelectField
                label="Comparar con"
                options={other ? options : { '': 'Elige una simulación', ...options }}
                value={other?._id ?? ''}
                onChange={setChosenId}
              />
              {other && <Difference run={run} other={other} />}
            </>
          );
        }}
      </Loaded>
    </Section>
  );
}

/** An assessment as it was made. */
export function RunDialog({ run, onClose }: { run: Pipeline; onClose(): void }) {
  const params = { id: run._id };
  const currency = useResource('getRunCurrency', { params }).data;
  const caveat = currency && describeCurrency({ ...currency, whatIf: run.whatIf });
  return (
    <Dialog
      wide
      title={run.riskSubjectName}
      description={
        <>
          Evaluación del {formatInstant(run.createdAt)} ({describeAuthor(run)}), {describeCutOff(run)}.{' '}
          <SampleBadge sample={run.sample} />
        </>
      }
      onClose={onClose}
    >
      {caveat && <Alert variant="warning">{caveat}</Alert>}
      {run.sourceFailure && <Alert variant="warning">{run.sourceFailure}</Alert>}
      <div className="flex flex-wrap gap-2">
        <ExportButton format="pdf" download={() => call('exportRun', { params })}>
          Exportar PDF
        </ExportButton>
        <ExportButton format="xlsx" download={() => call('exportFindings', { params })}>
          Hallazgos en Excel
        </ExportButton>
      </div>
      <Loaded resource={useFinishedPipeline(run._id)} what="la evaluación">
        {({ riskAssessment }) =>
          riskAssessment && (
            <>
              <Verdict assessment={riskAssessment} />
              <Collapsible summary="De dónde sale la cifra">
                <Breakdown assessment={riskAssessment} />
                <Arithmetic assessment={riskAssessment} />
              </Collapsible>
              <RunComparison run={run} />
              <ExpositionAreas areas={areasOf(riskAssessment)} pipelineId={run._id} />
            </>
          )
        }
      </Loaded>
    </Dialog>
  );
}
