import { faCheck } from '@fortawesome/free-solid-svg-icons';
import { useState } from 'react';
import { ExplanationNote } from '@/components/assessment/finding-item';
import { ConfirmDialog } from '@/components/common/confirm-dialog';
import { Form } from '@/components/common/form';
import { Button } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { Textarea } from '@/components/ui/input';
import { useExplain } from '@/lib/client/queries/pipelines';
import { setNoteDraft, useNoteDrafts } from '@/lib/client/stores/note-drafts';
import type { Explanation } from '@/lib/contracts/finding';
import { formatInteger } from '@/lib/domain/pesos';

interface WithdrawExplanationProps {
  subjectId: string;
  findingId: string;
  /** What else follows from it. */
  consequence: string;
}

export function WithdrawExplanation({ subjectId, findingId, consequence }: WithdrawExplanationProps) {
  const explain = useExplain(subjectId, findingId);
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button variant="outline" size="sm" onClick={() => setAsking(true)}>
        Retirar explicación
      </Button>
      {asking && (
        <ConfirmDialog
          title="¿Retirar la explicación?"
          description={`${consequence} La nota solo quedará en las evaluaciones que la usaron.`}
          action="Retirar"
          busy={explain.isPending}
          onConfirm={() => explain.mutate(null, { onSuccess: () => setAsking(false) })}
          onClose={() => setAsking(false)}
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
  const explain = useExplain(subjectId, findingId);
  const draft = useNoteDrafts((drafts) => drafts[findingId]);
  const setDraft = (note: string | undefined) => setNoteDraft(findingId, note);
  const [error, setError] = useState<string | null>(null);

  if (draft === undefined && explanation)
    return (
      <ExplanationNote
        explanation={explanation}
        action={
          <div className="flex gap-2">
            <Button variant="outline" size="sm" onClick={() => setDraft(explanation.note)}>
              Editar
            </Button>
            <WithdrawExplanation
              subjectId={subjectId}
              findingId={findingId}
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
        onClick={() => setDraft(earlierNote ?? '')}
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
        if (!fault) explain.mutate(note, { onSuccess: () => setDraft(undefined) });
      }}
    >
      <Field
        label="Explicación"
        error={error}
        hint="Saldrá de la exposición y del puntaje mientras sus datos no cambien."
      >
        {(control) => (
          <Textarea {...control} value={draft} onChange={({ target }) => setDraft(target.value)} autoFocus />
        )}
      </Field>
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
