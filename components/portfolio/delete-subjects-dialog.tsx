import { ConfirmDialog } from '@/components/common/confirm-dialog';
import { useDeleteSubjects } from '@/lib/client/queries/subjects';
import { formatCount } from '@/lib/domain/pesos';

export interface Deletion {
  ids: string[];
  name?: string;
}

export default function DeleteSubjectsDialog({
  ids,
  name,
  onDeleted,
  onClose,
}: Deletion & { onDeleted(): void; onClose(): void }) {
  const deletion = useDeleteSubjects(onDeleted);
  return (
    <ConfirmDialog
      title={name ? `¿Eliminar a ${name}?` : `¿Eliminar ${formatCount(ids.length, 'contribuyente')}?`}
      description="Se borran también sus archivos, evaluaciones, explicaciones y clave tributaria. No se puede deshacer."
      action="Eliminar"
      busy={deletion.isPending}
      onConfirm={() => deletion.mutate(ids)}
      onClose={onClose}
    />
  );
}
