import type { ComponentProps } from 'react';
import { cn } from './class-names';

const CONTROL =
  'w-full min-w-0 rounded-md border border-input bg-card px-2.5 text-sm text-foreground placeholder:text-muted-foreground focus-visible:-outline-offset-1 disabled:opacity-60 aria-invalid:border-destructive';

const FILE =
  'cursor-pointer pl-0 file:mr-2.5 file:h-full file:bg-accent file:px-2.5 file:font-medium file:text-primary';

export function Input({ className, ...props }: ComponentProps<'input'>) {
  return <input className={cn(CONTROL, 'h-9', props.type === 'file' && FILE, className)} {...props} />;
}

export function Textarea({ className, ...props }: ComponentProps<'textarea'>) {
  return <textarea className={cn(CONTROL, 'min-h-20 py-2', className)} {...props} />;
}

type SelectProps = ComponentProps<'select'> & { labels?: Record<string, string> };

/** An option for each entry of `labels`, and then its children. */
export function NativeSelect({ labels = {}, className, children, ...props }: SelectProps) {
  return (
    <select className={cn(CONTROL, 'h-9 px-1.5', className)} {...props}>
      {Object.entries(labels).map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
      {children}
    </select>
  );
}

export function Checkbox({ className, ...props }: ComponentProps<'input'>) {
  return (
    <input type="checkbox" className={cn('size-4 shrink-0 cursor-pointer accent-primary', className)} {...props} />
  );
}
