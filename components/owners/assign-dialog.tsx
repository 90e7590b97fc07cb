import { Dialog } from '@/components/ui/dialog';
import { formatCount } from '@/lib/domain/pesos';
import { AssignmentForm } from './assignment-form';

const NAMES_SHOWN = 8;

interface AssignDialogProps {
  clients: { id: string; name: string }[];
  onSaved(): void;
  onClose(): void;
}

export default function AssignDialog({ clients, onSaved, onClose }: AssignDialogProps) {
  const names = clients.slice(0, NAMES_SHOWN).map(({ name }) => name);
  const rest = clients.length - names.length;
  return (
    <Dialog
      title={`Asignar ${formatCount(clients.length, 'cliente')}`}
      description={`${names.join(', ')}${rest > 0 ? ` y ${rest} más` : ''}`}
      onClose={onClose}
    >
      <AssignmentForm ids={clients.map(({ id }) => id)} onSaved={onSaved} />
    </Dialog>
  );
}
