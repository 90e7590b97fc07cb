import { faArrowDown, faArrowUp } from '@fortawesome/free-solid-svg-icons';
import { Icon } from '@/components/ui/icon';
import { Checkbox } from '@/components/ui/input';
import { TableHead } from '@/components/ui/table';
import { changeView, usePortfolioView } from '@/lib/client/stores/portfolio-view';
import type { RiskSubject, SubjectSort } from '@/lib/contracts/risk-subject';
import { naturalOrder } from './portfolio-labels';
import { SubjectRow } from './subject-row';
import type { Selection } from './use-selection';

/** Narrow, only the two sorts that matter most keep their heading; the rest are among the filters. */
function SortHead({ sort, label, className }: { sort: SubjectSort; label: string; className?: string }) {
  const { sortBy, order } = usePortfolioView();
  const active = sortBy === sort;
  const next = active ? (order === 'asc' ? 'desc' : 'asc') : naturalOrder(sort);
  return (
    <TableHead aria-sort={active ? `${order}ending` : undefined} className={className}>
      <button
        type="button"
        onClick={() => changeView({ sortBy: sort, order: next })}
        className={`inline-flex items-center gap-1 rounded-xs hover:text-foreground ${active ? 'text-foreground' : ''}`}
      >
        {label}
        {active && <Icon icon={order === 'asc' ? faArrowUp : faArrowDown} className="size-2.5" />}
      </button>
    </TableHead>
  );
}

interface SubjectTableProps {
  subjects: RiskSubject[];
  /** The previous page, shown while the next one loads. */
  stale: boolean;
  selection: Selection;
  onDelete(subject: RiskSubject): void;
}

export function SubjectTable({ subjects, stale, selection, onDelete }: SubjectTableProps) {
  return (
    <table aria-label="Cartera" aria-busy={stale} className="w-full text-[13px] max-md:block">
      <thead className="max-md:block">
        <tr className="max-md:flex">
          <TableHead className="w-9 shrink-0 sm:w-10">
            <Checkbox
              aria-label="Seleccionar toda la página"
              checked={subjects.every(({ id }) => selection.has(id))}
              onChange={(event) => selection.tick(subjects, event.target.checked)}
              className="block"
            />
          </TableHead>
          <SortHead sort="name" label="Nombre" className="max-md:flex-1 max-md:px-0" />
          <SortHead sort="level" label="Nivel" className="max-md:hidden" />
          <SortHead sort="exposure" label="Exposición" className="text-right max-md:pr-3 md:pr-5" />
          <TableHead className="max-md:hidden">F29</TableHead>
          <SortHead sort="covered" label="Datos hasta" className="whitespace-nowrap max-md:hidden" />
          <TableHead className="max-md:hidden">
            <span className="sr-only">Acciones</span>
          </TableHead>
        </tr>
      </thead>
      <tbody className="max-md:block">
        {subjects.map((subject) => (
          <SubjectRow
            key={subject.id}
            subject={subject}
            selected={selection.has(subject.id)}
            onSelect={(on) => selection.tick([subject], on)}
            onDelete={() => onDelete(subject)}
          />
        ))}
      </tbody>
    </table>
  );
}
