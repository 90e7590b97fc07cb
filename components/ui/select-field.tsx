import type { ReactNode } from 'react';
import { Field } from './field';
import { NativeSelect, NativeSelectOptions } from './input';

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
