import { SubjectNames } from '@/components/portfolio/subject-names';
import { Dialog } from '@/components/ui/dialog';
import type { SubjectName } from '@/lib/client/queries/subjects';
import { formatCount } from '@/lib/domain/pesos';
import { AssignmentForm } from './assignment-form';

interface AssignDialogProps {
  clients: SubjectName[];
  onSaved(): void;
  onClose(): void;
}

export default function AssignDialog({ clients, onSaved, onClose }: AssignDialogProps) {
  return (
    <Dialog title={`Asignar ${formatCount(clients.length, 'cliente')}`} onClose={onClose}>
      <SubjectNames subjects={clients} pageSize={4} />
      <AssignmentForm ids={clients.map(({ id }) => id)} onSaved={onSaved} />
    </Dialog>
  );
}
