import { faFileExcel, faFilePdf, faPlay, faTrashCan, faXmark } from '@fortawesome/free-solid-svg-icons';
import { Button } from '@/components/ui/button';
import { useExportPortfolio } from '@/lib/client/queries/exports';
import { useStartBatch } from '@/lib/client/queries/pipelines';
import { idsOfView } from '@/lib/client/queries/subjects';
import { usePortfolioView } from '@/lib/client/stores/portfolio-view';
import { useAction } from '@/lib/client/use-action';
import { formatCount, formatInteger } from '@/lib/domain/pesos';

interface SelectionBarProps {
  ids: string[];
  /** How many match the filters, on every page. */
  total: number;
  onSelect(ids: ReadonlySet<string>): void;
  onDelete(): void;
}

export function SelectionBar({ ids, total, onSelect, onDelete }: SelectionBarProps) {
  const clear = () => onSelect(new Set());
  const batch = useStartBatch(() => {
    clear();
    window.scrollTo(0, 0);
  });
  const exporting = useExportPortfolio();
  const selectAll = useAction(() => idsOfView(usePortfolioView.getState()), {
    onSuccess: (all) => onSelect(new Set(all)),
  });
  const exportButton = (format: 'xlsx' | 'pdf', label: string) => (
    <Button
      variant="outline"
      size="sm"
      icon={format === 'pdf' ? faFilePdf : faFileExcel}
      aria-label={`Descargar selección en ${label}`}
      busy={exporting.isPending && exporting.variables.format === format}
      onClick={() => exporting.mutate({ format, riskSubjectIds: ids })}
    >
      {label}
    </Button>
  );
  return (
    <section
      aria-label="Selección"
      className="sticky bottom-3 z-10 flex flex-wrap items-center gap-x-4 gap-y-1 rounded-lg border border-primary/40 bg-card p-2 shadow-lg"
    >
      <div className="flex flex-1 basis-60 items-center gap-2 text-[13px]">
        <Button variant="ghost" size="icon-sm" icon={faXmark} aria-label="Deshacer selección" onClick={clear} />
        <p className="font-medium">{formatCount(ids.length, 'seleccionado')}</p>
        {ids.length < total && (
          <button type="button" className="link" onClick={() => selectAll.mutate()}>
            Elegir los {formatInteger(total)}
          </button>
        )}
      </div>
      <div className="flex gap-1.5 max-sm:w-full">
        <Button size="sm" icon={faPlay} className="flex-1" busy={batch.isPending} onClick={() => batch.mutate(ids)}>
          Evaluar
        </Button>
        {exportButton('xlsx', 'Excel')}
        {exportButton('pdf', 'PDF')}
        <Button variant="outline" size="icon-sm" icon={faTrashCan} aria-label="Eliminar selección" onClick={onDelete} />
      </div>
    </section>
  );
}
