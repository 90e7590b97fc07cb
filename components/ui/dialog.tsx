import { faXmark } from '@fortawesome/free-solid-svg-icons';
import { Dialog as Primitive } from 'radix-ui';
import { type ComponentProps, type ReactNode, useState } from 'react';
import { Button } from './button';
import { cn } from './class-names';

interface DialogProps {
  title: string;
  description?: ReactNode;
  wide?: boolean;
  onClose(): void;
  children: ReactNode;
}

/** Open for as long as it is mounted. A stray click outside never discards what was typed in it. */
export function Dialog({ title, description, wide, onClose, children }: DialogProps) {
  const [opener] = useState(() => document.activeElement);
  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Overlay className="fixed inset-0 z-40 grid grid-cols-1 items-start justify-items-center overflow-y-auto bg-black/50 p-2 sm:p-6 sm:pt-[8vh]">
          <Primitive.Content
            {...(description ? {} : { 'aria-describedby': undefined })}
            onInteractOutside={(event) => event.preventDefault()}
            onCloseAutoFocus={(event) => {
              event.preventDefault();
              if (opener instanceof HTMLElement) opener.focus();
            }}
            className={cn(
              'relative grid w-full grid-cols-1 gap-4 rounded-xl border bg-card p-4 shadow-xl outline-none sm:p-5',
              wide ? 'max-w-3xl' : 'max-w-md',
            )}
          >
            <div className="grid grid-cols-1 gap-1">
              <Primitive.Title className="pr-8 text-base font-semibold">{title}</Primitive.Title>
              {description && (
                <Primitive.Description className="text-[13px] text-muted-foreground">
                  {description}
                </Primitive.Description>
              )}
            </div>
            {children}
            <Button
              variant="ghost"
              size="icon-sm"
              icon={faXmark}
              aria-label="Cerrar"
              onClick={onClose}
              className="absolute top-3 right-3"
            />
          </Primitive.Content>
        </Primitive.Overlay>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

export function DialogFooter({ className, ...props }: ComponentProps<'div'>) {
  return <div className={cn('flex flex-wrap justify-end gap-2', className)} {...props} />;
}
