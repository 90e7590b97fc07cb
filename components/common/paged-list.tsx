import { type ReactNode, useState } from 'react';
import { Pagination } from '@/components/ui/pagination';

interface PagedListProps<Item> {
  items: Item[];
  pageSize?: number;
  /** Draws one `<li>`. */
  children(item: Item): ReactNode;
}

/** A framed list, in pages, for items that are already in hand. */
export function PagedList<Item>({ items, pageSize = 10, children }: PagedListProps<Item>) {
  const [page, setPage] = useState(1);
  return (
    <div className="rounded-md border text-[13px]">
      <ul className="divide-y *:px-3 *:py-2">{items.slice((page - 1) * pageSize, page * pageSize).map(children)}</ul>
      <Pagination page={page} pageSize={pageSize} total={items.length} onPageChange={setPage} />
    </div>
  );
}
