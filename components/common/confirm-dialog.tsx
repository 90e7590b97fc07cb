import { Button } from '@/components/ui/button';
import { Dialog, DialogFooter } from '@/components/ui/dialog';

interface ConfirmDialogProps {
  title: string;
  description: string;
  action: string;
  busy: boolean;
  onConfirm(): void;
  onClose(): void;
}

export function ConfirmDialog({ action, busy, onConfirm, ...dialog }: ConfirmDialogProps) {
  return (
    <Dialog {...dialog}>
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
