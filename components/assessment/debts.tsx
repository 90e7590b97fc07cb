import { DataTable } from '@/components/common/blocks';
import { Collapsible } from '@/components/ui/collapsible';
import type { Debt } from '@/lib/contracts/assessment';
import { formatCount } from '@/lib/domain/pesos';
import { debtsTable } from '@/lib/views/debts';

/** The debts behind a total. */
export function Debts({ debts }: { debts: Debt[] }) {
  if (debts.length === 0) return null;
  return (
    <Collapsible summary={debts.length === 1 ? 'Ver la deuda' : `Ver las ${formatCount(debts.length, 'deuda')}`}>
      <DataTable table={debtsTable(debts)} />
    </Collapsible>
  );
}
