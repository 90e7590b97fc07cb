import { faCheck } from '@fortawesome/free-solid-svg-icons';
import { useState } from 'react';
import { Form } from '@/components/common/form';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { Textarea } from '@/components/ui/input';
import { useExplain } from '@/lib/client/queries/pipelines';
import type { Explanation } from '@/lib/contracts/finding';
import { formatInstant } from '@/lib/domain/santiago-time';

interface ExplainFindingProps {
  subjectId: string;
  findingId: string;
  explanation: Explanation | null;
}

export function ExplainFinding({ subjectId, findingId, explanation }: ExplainFindingProps) {
  const explain = useExplain(subjectId, findingId);
  const [writing, setWriting] = useState(false);
  const [error, setError] = useState<string | null>(null);

  if (explanation)
    return (
      <Alert
        variant="success"
        action={
          <Button variant="outline" size="sm" busy={explain.isPending} onClick={() => explain.mutate(null)}>
            Retirar explicación
          </Button>
        }
      >
        <p className="whitespace-pre-line">{explanation.note}</p>
        <p className="caption">
          Explicado por {explanation.by} el {formatInstant(explanation.at)}
        </p>
      </Alert>
    );
  if (!writing)
    return (
      <Button
        variant="outline"
        size="sm"
        icon={faCheck}
        className="justify-self-start"
        onClick={() => setWriting(true)}
      >
        Marcar como explicado
      </Button>
    );
  return (
    <Form
      className="gap-2"
      onSubmit={(field) => {
        const note = field('note').trim();
        setError(note ? null : 'Escribe una nota que explique el hallazgo.');
        if (note) explain.mutate(note, { onSuccess: () => setWriting(false) });
      }}
    >
      <Field
        label="Explicación"
        error={error}
        hint="Saldrá de la exposición y del puntaje mientras sus datos no cambien."
      >
        {(control) => <Textarea {...control} name="note" maxLength={2000} autoFocus />}
      </Field>
      <div className="flex justify-end gap-2">
        <Button variant="ghost" size="sm" onClick={() => setWriting(false)}>
          Cancelar
        </Button>
        <Button type="submit" size="sm" busy={explain.isPending}>
          Confirmar
        </Button>
      </div>
    </Form>
  );
}
