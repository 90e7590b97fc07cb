import { useState } from 'react';
import { Checkbox } from '@/components/ui/input';
import { Pagination } from '@/components/ui/pagination';
import { TableHead } from '@/components/ui/table';
import type { ClosingBoard, ClosingClient } from '@/lib/contracts/closing';
import { ClosingRow } from './closing-row';

const PAGE_SIZE = 50;

interface ClosingTableProps {
  board: ClosingBoard;
  /** Those that pass the filters. */
  clients: ClosingClient[];
  selected: ReadonlySet<string>;
  onSelect(ids: ReadonlySet<string>): void;
  onOpen(id: string): void;
}

export function ClosingTable({ board, clients, selected, onSelect, onOpen }: ClosingTableProps) {
  const [page, setPage] = useState(1);
  const ids = clients.map(({ riskSubjectId }) => riskSubjectId);
  return (
    <>
      <table aria-label="Cierre del mes" className="w-full text-[13px] max-md:block">
        <thead className="max-md:block">
          <tr className="max-md:flex">
            <TableHead className="w-9 shrink-0 sm:w-10">
              <Checkbox
                aria-label="Seleccionar todos"
                checked={ids.every((id) => selected.has(id))}
                onChange={({ target }) => onSelect(new Set(target.checked ? ids : []))}
                className="block"
              />
            </TableHead>
            <TableHead className="max-md:px-0">Cliente</TableHead>
            <TableHead className="max-md:hidden">Responsable</TableHead>
            <TableHead numeric className="max-md:flex-1 max-md:pr-3 md:pr-5">
              Por pagar
            </TableHead>
            <TableHead className="max-md:hidden">Plazo</TableHead>
            <TableHead className="max-md:hidden">Paso</TableHead>
            <TableHead className="max-md:hidden">
              <span className="sr-only">Acciones</span>
            </TableHead>
          </tr>
        </thead>
        <tbody className="max-md:block">
          {clients.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map((client) => {
            const id = client.riskSubjectId;
            return (
              <ClosingRow
                key={id}
                client={client}
                board={board}
                selected={selected.has(id)}
                onSelect={(on) => onSelect(new Set(ids.filter((each) => (each === id ? on : selected.has(each)))))}
                onOpen={() => onOpen(id)}
              />
            );
          })}
        </tbody>
      </table>
      <Pagination page={page} pageSize={PAGE_SIZE} total={clients.length} onPageChange={setPage} />
    </>
  );
}
