import { faPlay, faTrashCan, faUserPen, faXmark } from '@fortawesome/free-solid-svg-icons';
import { lazy, useState } from 'react';
import { ExportButton } from '@/components/common/export-button';
import { OnDemand } from '@/components/common/on-demand';
import { Button } from '@/components/ui/button';
import { Collapsible } from '@/components/ui/collapsible';
import { downloadPortfolio } from '@/lib/client/queries/exports';
import { useStartBatch } from '@/lib/client/queries/pipelines';
import { subjectsOfView } from '@/lib/client/queries/subjects';
import { usePortfolioView } from '@/lib/client/stores/portfolio-view';
import { useAction } from '@/lib/client/use-action';
import type { SubjectList } from '@/lib/contracts/risk-subject';
import { formatCount, formatInteger } from '@/lib/domain/pesos';
import { SubjectNames } from './subject-names';
import type { Selection } from './use-selection';

const AssignDialog = lazy(() => import('@/components/owners/assign-dialog'));

interface SelectionBarProps {
  selection: Selection;
  /** The page on screen. */
  list: SubjectList | undefined;
  onDelete(): void;
}

export function SelectionBar({ selection, list, onDelete }: SelectionBarProps) {
  const ids = selection.subjects.map(({ id }) => id);
  const total = list?.totalRiskSubjects ?? 0;
  const outOfSight = ids.length - (list?.riskSubjects.filter(({ id }) => selection.has(id)).length ?? 0);
  const [assigning, setAssigning] = useState<Selection['subjects'] | null>(null);
  const clear = () => selection.replace([]);
  const batch = useStartBatch(() => {
    clear();
    window.scrollTo(0, 0);
  });

  const selectAll = useAction(() => subjectsOfView(usePortfolioView.getState()), { onSuccess: selection.replace });
  const exportButton = (format: 'xlsx' | 'pdf', label: string) => (
    <ExportButton
      format={format}
      aria-label={`Descargar selección en ${label}`}
      download={() => downloadPortfolio({ format, riskSubjectIds: ids })}
    >
      {label}
    </ExportButton>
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
      {outOfSight > 0 && (
        <Collapsible
          summary={`${formatCount(outOfSight, 'no está', 'no están')} en esta página. Ver a quiénes elegiste`}
          className="w-full px-2 sm:order-last"
          summaryClassName="text-warning"
        >
          <SubjectNames subjects={selection.subjects} pageSize={5} />
        </Collapsible>
      )}
      <div className="flex gap-1.5 max-sm:w-full">
        <Button size="sm" icon={faPlay} className="flex-1" busy={batch.isPending} onClick={() => batch.mutate(ids)}>
          Evaluar
        </Button>
        {exportButton('xlsx', 'Excel')}
        {exportButton('pdf', 'PDF')}
        <Button
          variant="outline"
          size="icon-sm"
          icon={faUserPen}
          title="Asignar"
          aria-label="Asignar"
          onClick={() => setAssigning(selection.subjects)}
        />
        <Button variant="outline" size="icon-sm" icon={faTrashCan} aria-label="Eliminar selección" onClick={onDelete} />
      </div>
      <OnDemand value={assigning}>
        {(clients) => <AssignDialog clients={clients} onSaved={clear} onClose={() => setAssigning(null)} />}
      </OnDemand>
    </section>
  );
}
