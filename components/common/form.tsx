import type { UseMutationResult } from '@tanstack/react-query';
import type { ComponentProps } from 'react';
import { Alert } from '@/components/ui/alert';
import { Button, type ButtonProps } from '@/components/ui/button';
import { cn } from '@/components/ui/class-names';
import { failureMessage } from '@/lib/client/api-error';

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

/** Ends a form: why its action failed, if it did, and its button. */
export function Submit({ of, ...button }: ButtonProps & { of: Pick<UseMutationResult, 'error' | 'isPending'> }) {
  return (
    <>
      {of.error && (
        <Alert variant="destructive" className="col-span-full">
          {failureMessage(of.error)}
        </Alert>
      )}
      <Button type="submit" className="col-span-full justify-self-end" busy={of.isPending} {...button} />
    </>
  );
}
