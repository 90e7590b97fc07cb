import { faPlay } from '@fortawesome/free-solid-svg-icons';
import { useMemo } from 'react';
import { useNavigate } from 'react-router';
import { Button } from '@/components/ui/button';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { sortResults } from '@/lib/client/intake/intake-results';
import { clearSettled, useIntake } from '@/lib/client/intake/intake-store';
import { PATHS } from '@/lib/client/paths';
import { useStartBatch } from '@/lib/client/queries/pipelines';
import { closeDialog, openDialog } from '@/lib/client/stores/dialogs';
import { showOnly } from '@/lib/client/stores/portfolio-view';
import { toast } from '@/lib/client/stores/toasts';
import { formatCount } from '@/lib/domain/pesos';
import { DropZone } from './drop-zone';
import { IntakeReport } from './intake-report';

export default function ImportDialog() {
  const navigate = useNavigate();
  const { uploads, toSend } = useIntake(null);
  const results = useMemo(() => sortResults(uploads), [uploads]);
  const touched = results.touchedSubjectIds;
  const unsettled = results.questions.length + results.strangers.length + results.unsent.length;
  const warnOf = (left: number) => {
    if (left > 0)
      toast.warning(`${formatCount(left, 'archivo quedó', 'archivos quedaron')} sin guardar.`, {
        label: 'Ver',
        onClick: () => openDialog({ name: 'import' }),
      });
  };
  const batch = useStartBatch(() => {
    warnOf(unsettled + results.refused.length);
    clearSettled(null);
    closeDialog();
    showOnly();
    void navigate(PATHS.portfolio);
  });
  const close = () => {
    if (toSend > 0) toast.info('La carga sigue en curso. Su resultado te espera en «Subir archivos».');
    else warnOf(unsettled);
    closeDialog();
  };
  return (
    <Dialog
      wide
      title="Subir archivos de la cartera"
      description="De todos tus clientes a la vez: cada archivo va a su contribuyente y a su mes. Repetir uno no cambia nada."
      onClose={close}
    >
      <DropZone subjectId={null} prompt="Arrastra archivos, carpetas o un ZIP" />
      <IntakeReport subjectId={null} />
      {toSend === 0 && touched.length > 0 && (
        <DialogFooter>
          <Button
            variant={unsettled > 0 ? 'outline' : 'default'}
            icon={faPlay}
            busy={batch.isPending}
            onClick={() => batch.mutate(touched)}
          >
            Evaluar {formatCount(touched.length, 'cliente')}
          </Button>
        </DialogFooter>
      )}
    </Dialog>
  );
}
