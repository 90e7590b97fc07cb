import type { ComponentProps } from 'react';
import { cn } from '@/components/ui/class-names';

interface FormProps extends Omit<ComponentProps<'form'>, 'onSubmit'> {
  /** `field` gives the text of the control with that name. */
  onSubmit(field: (name: string) => string, form: HTMLFormElement): void;
}

/** Keeps what was typed after a refusal, and leaves messages to us: the browser's follow its own language. */
export function Form({ onSubmit, className, ...props }: FormProps) {
  return (
    <form
      noValidate
      className={cn('grid grid-cols-1 gap-4', className)}
      onSubmit={(event) => {
        event.preventDefault();
        const values = new FormData(event.currentTarget);
        onSubmit((name) => String(values.get(name) ?? ''), event.currentTarget);
      }}
      {...props}
    />
  );
}
