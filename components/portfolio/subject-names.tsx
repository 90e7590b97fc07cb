import { PagedList } from '@/components/common/paged-list';
import type { SubjectName } from '@/lib/client/queries/subjects';
import { formatRut } from '@/lib/domain/rut';

/** Whom a bulk action will touch. */
export function SubjectNames({ subjects, pageSize }: { subjects: SubjectName[]; pageSize: number }) {
  return (
    <PagedList items={subjects} pageSize={pageSize}>
      {({ id, name, rut }) => (
        <li key={id} className="flex justify-between gap-3">
          <span className="min-w-0 font-medium wrap-anywhere">{name}</span>
          {name !== formatRut(rut) && <span className="caption figure">{formatRut(rut)}</span>}
        </li>
      )}
    </PagedList>
  );
}
