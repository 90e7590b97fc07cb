import { Form } from '@/components/common/form';
import { Button } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { failureMessage } from '@/lib/client/api-error';
import { type DraftAddress, useTypeCodes } from '@/lib/client/queries/drafts';
import { formatExactly } from '@/lib/client/typed-number';
import type { DraftBox } from '@/lib/contracts/draft';
import { formatBoxValue } from '@/lib/domain/draft-labels';
import { type FormBeside, whoTyped } from '@/lib/views/draft-reading';

interface TypeBoxProps {
  address: DraftAddress;
  box: DraftBox;
  hint?: string;
  /** Their figures for this code are offered. */
  beside: FormBeside[];
  /** Starts with the computed value, for the analyst to confirm. */
  confirm?: boolean;
}

export function TypeBox({ address, box, hint, beside, confirm }: TypeBoxProps) {
  const { code, label, unit, typed, computed } = box;
  const typing = useTypeCodes(address);
  const save = (value: string | number | null) => typing.mutate({ [code]: value });
  const initial = typed?.value ?? (confirm ? computed : null);
  return (
    <Form className="gap-1" onSubmit={(field) => save(field('value'))}>
      <Field
        label={`${code} ${label}`}
        hint={whoTyped(box) ?? hint}
        error={typing.error && failureMessage(typing.error)}
      >
        {(control) => (
          <div className="flex max-w-sm gap-2">
            <Input
              {...control}
              key={initial}
              name="value"
              inputMode="decimal"
              autoComplete="off"
              placeholder={unit === 'tick' ? '1 para marcarla, o 0' : undefined}
              defaultValue={initial === null ? '' : formatExactly(initial)}
              className="h-8 text-right tabular-nums"
            />
            <Button
              type="submit"
              size="sm"
              variant="secondary"
              busy={typing.isPending}
              aria-label={`${confirm ? 'Confirmar' : 'Guardar'} el código ${code}`}
            >
              {confirm ? 'Confirmar' : 'Guardar'}
            </Button>
          </div>
        )}
      </Field>
      <p className="flex flex-wrap gap-x-4 text-xs *:min-h-6 empty:hidden">
        {beside.map(
          ({ title, codes: { [code]: stated } }) =>
            stated !== undefined &&
            stated !== box.value && (
              <button key={title} type="button" className="link" onClick={() => save(stated)}>
                Usar {formatBoxValue(unit, stated)} ({title})
              </button>
            ),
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
