import { type ReactNode, useState } from 'react';
import { Form } from '@/components/common/form';
import { Button } from '@/components/ui/button';
import { NumberField } from '@/components/ui/field';
import { failureMessage, isChangedMeanwhile } from '@/lib/client/api-error';
import { type DraftAddress, useTypeCodes } from '@/lib/client/queries/drafts';
import { formatExactly } from '@/lib/client/typed-number';
import type { DraftBox, DraftLine } from '@/lib/contracts/draft';
import { formatBoxValue } from '@/lib/domain/draft-labels';
import { type FormBeside, whoTyped } from '@/lib/views/draft-reading';

interface TypeBoxProps {
  address: DraftAddress;
  box: DraftBox;
  hint?: ReactNode;
  /** Their figures for this code are offered. */
  beside: FormBeside[];
  offers?: DraftLine['offers'];
  /** Starts with the computed value, for the analyst to confirm. */
  confirm?: boolean;
  /** While it holds unsaved text, it must stay on screen though a colleague answers first. */
  onEditing?(editing: boolean): void;
}

export function TypeBox({ address, box, hint, beside, offers = [], confirm, onEditing }: TypeBoxProps) {
  const { code, label, unit, typed, computed } = box;
  const typing = useTypeCodes(address);
  const stored = typed?.value ?? null;
  // A colleague's value may arrive while this one is being typed: it replaces neither the text nor what was seen.
  const [edit, setEdit] = useState<{ text: string; seen: number | null | undefined } | null>(null);
  function endEdit() {
    setEdit(null);
    typing.reset();
    onEditing?.(false);
  }
  const initial = stored ?? (confirm ? computed : null);
  const text = edit?.text ?? (initial === null ? '' : formatExactly(initial));
  const confirms = confirm && !edit;
  // Once a refusal has told of the other value, saving again replaces it.
  const seen = edit ? edit.seen : stored;
  const save = (value: string | number | null, confirms = false) =>
    typing.mutate(
      { set: { [code]: value }, seen: seen === undefined ? {} : { [code]: seen }, confirms },
      {
        onSuccess: endEdit,
        onError: (error) => isChangedMeanwhile(error) && setEdit({ text, seen: undefined }),
      },
    );
  const choices = [
    ...offers,
    ...beside.flatMap(({ title, codes: { [code]: value } }) => (value === undefined ? [] : { label: title, value })),
  ].filter(({ value }) => value !== box.value);
  return (
    <Form className="content-start gap-1" onSubmit={() => (confirms ? save(computed, true) : save(text))}>
      <NumberField
        label={`${code} ${label}`}
        hint={whoTyped(box) ?? hint}
        error={typing.error && failureMessage(typing.error)}
        inputMode="decimal"
        placeholder={unit === 'tick' ? '1 para marcarla, o 0' : undefined}
        value={text}
        onChange={({ target }) => {
          setEdit({ seen: stored, ...edit, text: target.value });
          onEditing?.(true);
        }}
      >
        <Button
          type="submit"
          size="sm"
          variant="secondary"
          busy={typing.isPending}
          aria-label={`${confirms ? 'Confirmar' : 'Guardar'} el código ${code}`}
        >
          {confirms ? 'Confirmar' : 'Guardar'}
        </Button>
      </NumberField>
      <p className="flex flex-wrap gap-x-4 text-xs *:min-h-6 *:text-left empty:hidden">
        {choices.map(({ label, value }) => (
          <button key={label} type="button" className="link" onClick={() => save(value)}>
            {label}: usar {formatBoxValue(unit, value)}
          </button>
        ))}
        {typed && seen !== stored && !typing.isPending && (
          <button type="button" className="link" onClick={endEdit}>
            Dejar lo guardado: {formatBoxValue(unit, typed.value)}
          </button>
        )}
        {typed && (
          <button type="button" className="link" onClick={() => save(null)}>
            {computed === null ? 'Borrar lo escrito' : `Volver a lo calculado: ${formatBoxValue(unit, computed)}`}
          </button>
        )}
      </p>
    </Form>
  );
}
