import { faChevronLeft, faChevronRight } from '@fortawesome/free-solid-svg-icons';
import { useEffect } from 'react';
import { formatInteger } from '@/lib/domain/pesos';
import { Button } from './button';

interface PaginationProps {
  page: number;
  pageSize: number;
  /** Undefined while the page loads. */
  total: number | undefined;
  onPageChange(page: number): void;
}

export function Pagination({ page, pageSize, total, onPageChange }: PaginationProps) {
  const lastPage = total === undefined ? page : Math.max(1, Math.ceil(total / pageSize));
  useEffect(() => {
    if (page > lastPage) onPageChange(lastPage);
  }, [page, lastPage, onPageChange]);
  if (total === undefined || lastPage === 1 || page > lastPage) return null;
  const step = (label: string, to: number) => (
    <Button
      variant="outline"
      size="icon-sm"
      icon={to < page ? faChevronLeft : faChevronRight}
      aria-label={label}
      disabled={to < 1 || to > lastPage}
      onClick={() => onPageChange(to)}
    />
  );
  return (
    <div className="flex items-center gap-1.5 border-t px-3 py-2 sm:px-4">
      <p aria-live="polite" className="caption figure mr-auto">
        {formatInteger((page - 1) * pageSize + 1)}–{formatInteger(Math.min(total, page * pageSize))} de{' '}
        {formatInteger(total)}
      </p>
      {step('Página anterior', page - 1)}
      {step('Página siguiente', page + 1)}
    </div>
  );
}
