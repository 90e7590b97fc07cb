import { type ReactNode, useId } from 'react';
import { cn } from './class-names';
import { NativeSelect, NativeSelectOptions } from './input';

interface ControlProps {
  id: string;
  'aria-describedby': string | undefined;
  'aria-invalid': true | undefined;
}

interface FieldProps {
  label: string;
  hint?: ReactNode;
  error?: string | null;
  className?: string;
  children(control: ControlProps): ReactNode;
}

/** A label, its control, and the hint or error that describes it. */
export function Field({ label, hint, error, className, children }: FieldProps) {
  const id = useId();
  const noteId = `${id}-note`;
  return (
    <div data-slot="field" className={cn('grid min-w-0 content-start gap-1.5', className)}>
      <label htmlFor={id} className="text-[13px] font-medium">
        {label}
      </label>
      {children({
        id,
        'aria-describedby': error || hint ? noteId : undefined,
        'aria-invalid': error ? true : undefined,
      })}
      {error ? (
        <p id={noteId} role="alert" className="text-xs font-medium text-destructive">
          {error}
        </p>
      ) : (
        hint && (
          <p id={noteId} className="caption">
            {hint}
          </p>
        )
      )}
    </div>
  );
}

interface SelectFieldProps<Value extends string> {
  label: string;
  hint?: ReactNode;
  options: Record<Value, string>;
  value: Value;
  disabled?: boolean;
  onChange(value: NoInfer<Value>): void;
}

export function SelectField<Value extends string>({
  label,
  hint,
  options,
  onChange,
  ...select
}: SelectFieldProps<Value>) {
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <NativeSelect {...control} {...select} onChange={(event) => onChange(event.target.value as Value)}>
          <NativeSelectOptions labels={options} />
        </NativeSelect>
      )}
    </Field>
  );
}
