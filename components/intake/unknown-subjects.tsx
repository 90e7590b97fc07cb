import { useState } from 'react';
import { PagedList } from '@/components/common/paged-list';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/input';
import type { UploadedFile } from '@/lib/client/intake/intake-results';
import { resend } from '@/lib/client/intake/intake-store';
import { useAddSubjects } from '@/lib/client/queries/subjects';
import { groupBy } from '@/lib/domain/group-by';
import { formatCount } from '@/lib/domain/pesos';
import { formatRut } from '@/lib/domain/rut';

const ownersOf = (files: UploadedFile[]) =>
  [...groupBy(files, ({ result }) => result.rut)].flatMap(([rut, own]) =>
    rut ? { rut, name: own.find(({ result }) => result.name)?.result.name ?? null, files: own } : [],
  );

/** The offer to add the taxpayers whose files came in the drop. */
export function UnknownSubjects({ subjectId, files }: { subjectId: string | null; files: UploadedFile[] }) {
  const [skipped, setSkipped] = useState<string[]>([]);
  const owners = ownersOf(files);
  const chosen = owners.filter(({ rut }) => !skipped.includes(rut));
  const adding = useAddSubjects(
    () =>
      void resend(
        subjectId,
        chosen.flatMap((owner) => owner.files),
      ),
  );
  return (
    <div className="grid grid-cols-1 gap-2">
      <h3 className="text-[13px] font-semibold">
        {formatCount(owners.length, 'contribuyente aún no está', 'contribuyentes aún no están')} en tu cartera
      </h3>
      <PagedList items={owners}>
        {({ rut, name, files: own }) => (
          <li key={rut} className="flex items-center gap-2">
            <Checkbox
              id={`add-${rut}`}
              checked={!skipped.includes(rut)}
              onChange={({ target }) =>
                setSkipped(target.checked ? skipped.filter((other) => other !== rut) : [...skipped, rut])
              }
            />
            <label htmlFor={`add-${rut}`} className="min-w-0 flex-1">
              <span className="figure font-medium">{formatRut(rut)}</span> {name}
            </label>
            <span className="caption figure">{formatCount(own.length, 'archivo')}</span>
          </li>
        )}
      </PagedList>
      <Button
        className="justify-self-end"
        disabled={chosen.length === 0}
        busy={adding.isPending}
        onClick={() => adding.mutate(chosen.map(({ rut, name }) => ({ rut, name })))}
      >
        Agregar {chosen.length} y subir sus archivos
      </Button>
    </div>
  );
}
