import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { type ActionOptions, useAction } from '@/lib/client/use-action';

interface ConfirmDialogProps extends ActionOptions<void, unknown> {
  title: string;
  description: string;
  action: string;
  /** The dialog closes once it works. */
  run(): Promise<unknown>;
  onClose(): void;
  /** What the action will touch. */
  children?: ReactNode;
}

export function ConfirmDialog({ title, description, action, run, onClose, children, ...options }: ConfirmDialogProps) {
  const { mutate, isPending } = useAction(run, {
    ...options,
    onSuccess(...result) {
      options.onSuccess?.(...result);
      onClose();
    },
  });
  return (
    <Dialog title={title} description={description} onClose={onClose}>
      {children}
      <DialogFooter>
        <Button variant="outline" onClick={onClose}>
          Cancelar
        </Button>
        <Button variant="destructive" busy={isPending} onClick={() => mutate()}>
          {action}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
