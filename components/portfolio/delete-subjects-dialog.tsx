import { ConfirmDialog } from '@/components/common/confirm-dialog';
import { serverMessage } from '@/lib/client/api-error';
import { deleteSubjects, type SubjectName } from '@/lib/client/queries/subjects';
import { formatCount } from '@/lib/domain/pesos';
import { SubjectNames } from './subject-names';

interface DeleteSubjectsDialogProps {
  subjects: SubjectName[];
  onDeleted?(): void;
  onClose(): void;
}

export default function DeleteSubjectsDialog({ subjects, onDeleted, onClose }: DeleteSubjectsDialogProps) {
  const many = subjects.length > 1;

  return (
    <ConfirmDialog
      title={many ? `¿Eliminar ${formatCount(subjects.length, 'contribuyente')}?` : `¿Eliminar a ${subjects[0]?.name}?`}
      description="Se borran también sus archivos, evaluaciones, explicaciones y clave tributaria. No se puede deshacer."
      action="Eliminar"
      run={() => deleteSubjects(subjects.map(({ id }) => id))}
      done={many ? 'Contribuyentes eliminados exitosamente' : 'Contribuyente eliminado exitosamente'}
      onSuccess={onDeleted}
      describeFailure={(error) => serverMessage(error, 'Ocurrió un error al eliminar el contribuyente')}
      onClose={onClose}
    >
      {many && <SubjectNames subjects={subjects} pageSize={50} />}
    </ConfirmDialog>
  );
}
