import { ConfirmDialog } from '@/components/common/confirm-dialog';
import { serverMessage } from '@/lib/client/api-error';
import { deleteSubjects, type SubjectName } from '@/lib/client/queries/subjects';
import { useAction } from '@/lib/client/use-action';
import { formatCount } from '@/lib/domain/pesos';
import { SubjectNames } from './subject-names';

interface DeleteSubjectsDialogProps {
  subjects: SubjectName[];
  onDeleted(): void;
  onClose(): void;
}

export default function DeleteSubjectsDialog({ subjects, onDeleted, onClose }: DeleteSubjectsDialogProps) {
  const many = subjects.length > 1;
  const deletion = useAction(deleteSubjects, {
    done: many ? 'Contribuyentes eliminados exitosamente' : 'Contribuyente eliminado exitosamente',
    onSuccess: onDeleted,
    describeFailure: (error) => serverMessage(error, 'Ocurrió un error al eliminar el contribuyente'),
  });
  return (
    <ConfirmDialog
      title={many ? `¿Eliminar ${formatCount(subjects.length, 'contribuyente')}?` : `¿Eliminar a ${subjects[0]?.name}?`}
      description="Se borran también sus archivos, evaluaciones, explicaciones y clave tributaria. No se puede deshacer."
      action="Eliminar"
      busy={deletion.isPending}
      onConfirm={() => deletion.mutate(subjects.map(({ id }) => id))}
      onClose={onClose}
    >
      {many && <SubjectNames subjects={subjects} pageSize={50} />}
    </ConfirmDialog>
  );
}
