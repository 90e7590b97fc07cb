import {
  faFileArrowUp,
  faFileExcel,
  faFilePdf,
  faListCheck,
  faPlus,
  faRotate,
} from '@fortawesome/free-solid-svg-icons';
import { Button } from '@/components/ui/button';
import { Menu } from '@/components/ui/menu';
import { useExportPortfolio } from '@/lib/client/queries/exports';
import { useStartBatch } from '@/lib/client/queries/pipelines';
import { openDialog } from '@/lib/client/stores/dialogs';

export function PortfolioActions({ empty }: { empty: boolean }) {
  const batch = useStartBatch();
  const exporting = useExportPortfolio();
  return (
    <div className="flex gap-2 max-sm:w-full">
      <Button icon={faPlus} className="max-sm:flex-1 max-sm:px-2" onClick={() => openDialog({ name: 'add-subject' })}>
        Agregar contribuyente
      </Button>
      <Button
        variant="outline"
        icon={faFileArrowUp}
        className="max-sm:px-2.5"
        onClick={() => openDialog({ name: 'import' })}
      >
        <span>
          Subir<span className="max-sm:sr-only"> archivos</span>
        </span>
      </Button>
      <Menu
        busy={batch.isPending || exporting.isPending}
        items={[
          {
            label: 'Evaluar toda la cartera',
            icon: faRotate,
            disabled: empty,
            onSelect: () => batch.mutate(undefined),
          },
          { label: 'Revisar una lista de RUT', icon: faListCheck, onSelect: () => openDialog({ name: 'screening' }) },
          {
            label: 'Descargar cartera en Excel',
            icon: faFileExcel,
            disabled: empty,
            onSelect: () => exporting.mutate({ format: 'xlsx' }),
          },
          {
            label: 'Descargar informe de una página',
            icon: faFilePdf,
            disabled: empty,
            onSelect: () => exporting.mutate({ format: 'pdf' }),
          },
        ]}
      />
    </div>
  );
}
