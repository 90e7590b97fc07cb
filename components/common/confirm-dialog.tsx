import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog, DialogFooter } from '@/components/ui/dialog';

interface ConfirmDialogProps {
  title: string;
  description: string;
  action: string;
  busy: boolean;
  onConfirm(): void;
  onClose(): void;
  /** What the action will touch. */
  children?: ReactNode;
}

export function ConfirmDialog({ action, busy, onConfirm, children, ...dialog }: ConfirmDialogProps) {
  return (
    <Dialog {...dialog}>
      {children}
      <DialogFooter>
        <Button variant="outline" onClick={dialog.onClose}>
          Cancelar
        </Button>
        <Button variant="destructive" busy={busy} onClick={onConfirm}>
          {action}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
