interface ToggleGroupProps<Value extends string> {
  label: string;
  /** Keeps the label for screen readers only. */
  hideLabel?: boolean;
  options: Partial<Record<Value, string>>;
  pressed: readonly Value[];
  onPress(value: NoInfer<Value>): void;
}

export function ToggleGroup<Value extends string>({
  label,
  hideLabel,
  options,
  pressed,
  onPress,
}: ToggleGroupProps<Value>) {
  return (
    <fieldset className="flex min-w-0 flex-wrap gap-1.5">
      <legend className={hideLabel ? 'sr-only' : 'mb-1.5 text-[13px] font-medium'}>{label}</legend>
      {(Object.keys(options) as Value[]).map((value) => (
        <button
          key={value}
          type="button"
          aria-pressed={pressed.includes(value)}
          onClick={() => onPress(value)}
          className="h-7 rounded-full border px-2.5 text-xs font-medium text-muted-foreground hover:text-foreground aria-pressed:border-primary aria-pressed:bg-accent aria-pressed:text-primary"
        >
          {options[value]}
        </button>
      ))}
    </fieldset>
  );
}
