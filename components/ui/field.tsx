import { type ComponentProps, type ReactNode, useId } from 'react';
import { cn } from './class-names';
import { Input, NativeSelect, Textarea } from './input';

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
    <div className={cn('grid min-w-0 content-start gap-1.5', className)}>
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

/** `className` places the field, and the rest goes to its control. */
function fieldOf<Props extends object>(Control: (props: Props) => ReactNode) {
  return ({ label, hint, error, className, ...props }: Omit<FieldProps, 'children'> & Props) => (
    <Field label={label} hint={hint} error={error} className={className}>
      {(control) => <Control {...control} {...(props as Props)} />}
    </Field>
  );
}

export const InputField = fieldOf(Input);
export const TextareaField = fieldOf(Textarea);

export const NativeSelectField = fieldOf(NativeSelect);

/** Its children are the button that saves it. */
export const NumberField = fieldOf(({ children, ...input }: ComponentProps<'input'>) => (
  <div className="flex max-w-sm gap-2">
    <Input autoComplete="off" className="h-8 text-right tabular-nums" {...input} />
    {children}
  </div>
));

interface SelectFieldProps<Value extends string> {
  label: string;
  hint?: ReactNode;
  options: Record<Value, string>;
  value: Value;
  disabled?: boolean;
  onChange(value: NoInfer<Value>): void;
}

export function SelectField<Value extends string>({ options, onChange, ...field }: SelectFieldProps<Value>) {
  return <NativeSelectField {...field} labels={options} onChange={({ target }) => onChange(target.value as Value)} />;
}
