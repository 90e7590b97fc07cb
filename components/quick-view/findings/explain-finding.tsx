import { faCheck } from '@fortawesome/free-solid-svg-icons';
import { useState } from 'react';
import { ExplanationNote } from '@/components/assessment/finding-item';
import { ConfirmDialog } from '@/components/common/confirm-dialog';
import { Form } from '@/components/common/form';
import { Section } from '@/components/common/section';
import { Button } from '@/components/ui/button';
import { TextareaField } from '@/components/ui/field';
import { call } from '@/lib/client/api';
import { failureMessage, isChangedMeanwhile } from '@/lib/client/api-error';
import { useRuleCatalogue } from '@/lib/client/queries/pipelines';
import { setNoteDraft, useNoteDrafts } from '@/lib/client/stores/note-drafts';
import { useSend } from '@/lib/client/use-action';
import type { Explanation, ExplanationList, Finding } from '@/lib/contracts/finding';
import { formatPeriod, isPeriod } from '@/lib/domain/period';
import { formatInteger } from '@/lib/domain/pesos';

interface LapsedExplanationsProps {
  subjectId: string;
  lapsed: ExplanationList['explanations'];
  findings: Finding[];
}

/** The notes whose finding has changed or gone, which no longer lower any figure. */
export function LapsedExplanations({ subjectId, lapsed, findings }: LapsedExplanationsProps) {
  const rules = useRuleCatalogue().data?.risks;
  return (
    <Section title="Explicaciones que ya no aplican">
      {lapsed.map(({ findingId, findingKey, ...explanation }) => {
        const [rule, period = ''] = findingKey?.split(':') ?? [];
        return (
          <ExplanationNote
            key={findingId}
            variant="warning"
            explanation={explanation}
            action={
              <WithdrawExplanation
                subjectId={subjectId}
                findingId={findingId}
                explanation={explanation}
                consequence="Las cifras de esta evaluación no cambian."
              />
            }
          >
            <p className="font-medium">
              {rules?.find(({ id }) => id === rule)?.title ?? 'Hallazgo'}
              {isPeriod(period) && `, ${formatPeriod(period)}`}
            </p>
            <p className="caption mb-1">
              {findings.some(({ key }) => key === findingKey)
                ? 'Sus datos cambiaron después.'
                : 'Ya no aparece en esta evaluación.'}
            </p>
          </ExplanationNote>
        );
      })}
    </Section>
  );
}

interface WithdrawExplanationProps {
  subjectId: string;
  findingId: string;
  explanation: Explanation;
  /** What else follows from it. */
  consequence: string;
}

export function WithdrawExplanation({ subjectId, findingId, explanation, consequence }: WithdrawExplanationProps) {
  const params = { id: subjectId, findingId };
  const [seenAt, setSeenAt] = useState<string | null>(null);
  const close = () => setSeenAt(null);
  return (
    <>
      <Button variant="outline" size="sm" onClick={() => setSeenAt(explanation.at)}>
        Retirar explicación
      </Button>
      {seenAt && (
        <ConfirmDialog
          title="¿Retirar la explicación?"
          description={`${consequence} La nota solo quedará en las evaluaciones que la usaron.`}
          action="Retirar"
          run={() => call('withdrawExplanation', { params, query: { seenAt } }).finally(close)}
          onClose={close}
        />
      )}
    </>
  );
}

interface ExplainFindingProps {
  subjectId: string;
  findingId: string;
  explanation: Explanation | null;
  /** What was written before its facts changed, to start from. */
  earlierNote?: string;
}

const LONGEST_NOTE = 2000;

/** Said, where a `maxLength` would cut a pasted note in silence. */
function noteFault(note: string): string | null {
  if (note.length > LONGEST_NOTE)
    return `La nota admite ${formatInteger(LONGEST_NOTE)} caracteres, y tiene ${formatInteger(note.length)}.`;
  return note ? null : 'Escribe una nota que explique el hallazgo.';
}

export function ExplainFinding({ subjectId, findingId, explanation, earlierNote }: ExplainFindingProps) {
  const explain = useSend('explain', { params: { id: subjectId, findingId }, describeFailure: null });
  const draft = useNoteDrafts((drafts) => drafts[findingId]);
  const setDraft = (note: string | undefined) => setNoteDraft(findingId, note);
  const seenKey = `seen ${findingId}`;
  const seen = useNoteDrafts((drafts) => drafts[seenKey]) ?? null;
  function begin(note: string) {
    setNoteDraft(seenKey, explanation?.note);
    setDraft(note);
  }
  const [error, setError] = useState<string | null>(null);

  if (draft === undefined && explanation)
    return (
      <ExplanationNote
        explanation={explanation}
        action={
          <div className="flex gap-2">
            <Button variant="outline" size="sm" onClick={() => begin(explanation.note)}>
              Editar
            </Button>
            <WithdrawExplanation
              subjectId={subjectId}
              findingId={findingId}
              explanation={explanation}
              consequence="El hallazgo volverá a contar."
            />
          </div>
        }
      />
    );
  if (draft === undefined)
    return (
      <Button
        variant="outline"
        size="sm"
        icon={faCheck}
        className="justify-self-start"
        onClick={() => begin(earlierNote ?? '')}
      >
        Marcar como explicado
      </Button>
    );
  return (
    <Form
      className="gap-2"
      onSubmit={() => {
        const note = draft.trim();
        const fault = noteFault(note);
        setError(fault);
        if (fault) return;
        const replaces = isChangedMeanwhile(explain.error) ? (explanation?.note ?? null) : seen;
        explain.mutate({ note, seen: { note: replaces } }, { onSuccess: () => setDraft(undefined) });
      }}
    >
      <TextareaField
        label="Explicación"
        error={error ?? (explain.error && failureMessage(explain.error))}
        hint="Saldrá de la exposición y del puntaje mientras sus datos no cambien."
        value={draft}
        onChange={({ target }) => setDraft(target.value)}
        autoFocus
      />
      <div className="flex justify-end gap-2">
        <Button variant="ghost" size="sm" onClick={() => setDraft(undefined)}>
          Cancelar
        </Button>
        <Button type="submit" size="sm" busy={explain.isPending}>
          Confirmar
        </Button>
      </div>
    </Form>
  );
}
