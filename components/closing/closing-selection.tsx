import { faPlay, faUserPen, faXmark } from '@fortawesome/free-solid-svg-icons';
import { type ReactNode, useState } from 'react';
import AssignDialog from '@/components/owners/assign-dialog';
import { Button } from '@/components/ui/button';
import { useStartBatch } from '@/lib/client/queries/pipelines';
import type { ClosingClient } from '@/lib/contracts/closing';
import { formatCount } from '@/lib/domain/pesos';

interface ClosingSelectionProps {
  clients: Pick<ClosingClient, 'riskSubjectId' | 'name' | 'rut'>[];
  children: ReactNode;
  onClear(): void;
}

export function ClosingSelection({ clients, onClear, children }: ClosingSelectionProps) {
  const [assigning, setAssigning] = useState(false);
  const riskSubjectIds = clients.map(({ riskSubjectId }) => riskSubjectId);
  const batch = useStartBatch(() => {
    onClear();
    window.scrollTo(0, 0);
  });
  return (
    <section
      aria-label="Selección"
      className="sticky bottom-3 z-10 flex flex-wrap items-center gap-x-4 gap-y-1 rounded-lg border border-primary/40 bg-card p-2 shadow-lg"
    >
      <div className="flex flex-1 basis-60 items-center gap-2 text-[13px] font-medium">
        <Button variant="ghost" size="icon-sm" icon={faXmark} aria-label="Deshacer selección" onClick={onClear} />
        {formatCount(clients.length, 'seleccionado')}
      </div>
      <div className="flex gap-1.5 max-sm:w-full max-sm:*:flex-1">
        {children}
        <Button
          variant="outline"
          size="sm"
          icon={faPlay}
          busy={batch.isPending}
          onClick={() => batch.mutate(riskSubjectIds)}
        >
          Evaluar
        </Button>
        <Button variant="outline" size="sm" icon={faUserPen} onClick={() => setAssigning(true)}>
          Asignar
        </Button>
      </div>
      {assigning && (
        <AssignDialog
          clients={clients.map(({ riskSubjectId, name, rut }) => ({ id: riskSubjectId, name, rut }))}
          onSaved={onClear}
          onClose={() => setAssigning(false)}
        />
      )}
    </section>
  );
}
