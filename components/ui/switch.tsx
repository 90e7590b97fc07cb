import { type ReactNode, useId } from 'react';

interface SwitchProps {
  label: string;
  hint?: ReactNode;
  checked: boolean;
  disabled?: boolean;
  onCheckedChange(checked: boolean): void;
}

export function Switch({ label, hint, checked, disabled, onCheckedChange }: SwitchProps) {
  const id = useId();
  return (
    <div className="grid grid-cols-[1fr_auto] gap-x-4 gap-y-1">
      <label htmlFor={id} className="text-[13px] leading-6 font-medium">
        {label}
      </label>
      <button
        id={id}
        type="button"
        role="switch"
        aria-checked={checked}
        aria-describedby={`${id}-hint`}
        disabled={disabled}
        onClick={() => onCheckedChange(!checked)}
        className="group h-6 w-10 rounded-full bg-input p-0.5 disabled:cursor-default disabled:opacity-50 aria-checked:bg-primary"
      >
        <span className="block size-5 rounded-full bg-card transition-transform group-aria-checked:translate-x-4" />
      </button>
      <p id={`${id}-hint`} className="caption">
        {hint}
      </p>
    </div>
  );
}
