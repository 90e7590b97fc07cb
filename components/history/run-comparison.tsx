import { useState } from 'react';
import { Changes } from '@/components/assessment/changes';
import { Loaded } from '@/components/common/loaded';
import { Section } from '@/components/common/section';
import { Field } from '@/components/ui/field';
import { NativeSelect } from '@/components/ui/input';
import { usePipelineChanges, usePipelineList } from '@/lib/client/queries/pipelines';
import type { Pipeline } from '@/lib/contracts/pipeline';
import { formatPesos } from '@/lib/domain/pesos';
import { formatInstant } from '@/lib/domain/santiago-time';
import { describeCutOff } from './run-words';

const RUNS_OFFERED = 400;

function Difference({ earlier, later }: { earlier: Pipeline; later: Pipeline }) {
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

export function RunComparison({ run }: { run: Pipeline }) {
  const [chosenId, setChosenId] = useState<string>();
  return (
    <Section title="Comparación">
      <Loaded resource={usePipelineList(1, RUNS_OFFERED, run.riskSubjectId)} what="sus otras evaluaciones">
        {({ data }) => {
          const others = data.filter(({ _id, result }) => result && _id !== run._id);
          const other =
            others.find(({ _id }) => _id === chosenId) ??
            others.find(({ createdAt, whatIf }) => createdAt < run.createdAt && !whatIf) ??
            others.at(-1);
          if (!other) return <p className="caption">No tiene otra evaluación con la cual comparar.</p>;
          const [earlier, later] = other.createdAt < run.createdAt ? [other, run] : [run, other];
          return (
            <>
              <Field label="Comparar con">
                {(control) => (
                  <NativeSelect {...control} value={other._id} onChange={({ target }) => setChosenId(target.value)}>
                    {others.map((each) => (
                      <option key={each._id} value={each._id}>
                        {formatInstant(each.createdAt)} · {describeCutOff(each)} ·{' '}
                        {typeof each.result?.exposure === 'number' ? formatPesos(each.result.exposure) : 'sin datos'}
                      </option>
                    ))}
                  </NativeSelect>
                )}
              </Field>
              <Difference earlier={earlier} later={later} />
            </>
          );
        }}
      </Loaded>
    </Section>
  );
}
