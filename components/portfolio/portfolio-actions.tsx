import {
  faFileArrowUp,
  faFileExcel,
  faFilePdf,
  faListCheck,
  faPlus,
  faRotate,
} from '@fortawesome/free-solid-svg-icons';
import { Button } from '@/components/ui/button';
import { Menu, type MenuItem } from '@/components/ui/menu';
import { downloadPortfolio, useExport } from '@/lib/client/queries/exports';
import { useStartBatch } from '@/lib/client/queries/pipelines';
import { openDialog } from '@/lib/client/stores/dialogs';
import { usePortfolioView } from '@/lib/client/stores/portfolio-view';
import { formatCount } from '@/lib/domain/pesos';

/** `total` is how many the list holds, on all of its pages. */
export function PortfolioActions({ total, filtered }: { total: number | undefined; filtered: boolean }) {
  const batch = useStartBatch();
  const exporting = useExport(downloadPortfolio);
  const download = (format: 'xlsx' | 'pdf', label: string): MenuItem => ({
    label: filtered && total ? `${label} (${formatCount(total, 'resultado')})` : label,
    icon: format === 'pdf' ? faFilePdf : faFileExcel,
    disabled: total === 0,
    onSelect: () => exporting.mutate({ format, view: filtered ? usePortfolioView.getState() : undefined }),
  });
  return (
    <div className="flex gap-1.5">
      <Button size="sm" icon={faPlus} onClick={() => openDialog({ name: 'add-subject' })}>
        <span>
          Agregar<span className="max-sm:sr-only"> contribuyente</span>
        </span>
      </Button>
      <Button
        variant="outline"
        size="sm"
        icon={faFileArrowUp}
        title="Subir archivos"
        onClick={() => openDialog({ name: 'import' })}
      >
        <span className="max-sm:sr-only">Subir archivos</span>
      </Button>
      <Menu
        size="icon-sm"
        busy={batch.isPending || exporting.isPending}
        items={[
          {
            label: 'Evaluar toda la cartera',
            icon: faRotate,
            disabled: total === 0 && !filtered,
            onSelect: () => batch.mutate(undefined),
          },
          { label: 'Revisar una lista de RUT', icon: faListCheck, onSelect: () => openDialog({ name: 'screening' }) },
          download('xlsx', 'Descargar cartera en Excel'),
          download('pdf', 'Descargar informe de una página'),
        ]}
      />
    </div>
  );
}
