import { Badge } from '@/components/ui/badge';
import { Collapsible } from '@/components/ui/collapsible';
import { Table, TableCell, TableHead, TableRow } from '@/components/ui/table';
import type { Debt } from '@/lib/contracts/assessment';
import { CHARGE_LABELS } from '@/lib/domain/assessment-labels';
import { formatDate } from '@/lib/domain/calendar-date';
import { CLASS_LABELS } from '@/lib/domain/finding-labels';
import { formatPeriodShort } from '@/lib/domain/period';
import { formatCount, formatPesos } from '@/lib/domain/pesos';
import { TAX_LABELS } from '@/lib/domain/taxes';

function Row({ debt }: { debt: Debt }) {
  return (
    <TableRow className="align-top">
      <TableCell>
        <span className="font-medium">
          {TAX_LABELS[debt.tax]}, {formatPeriodShort(debt.period)}
        </span>{' '}
        {debt.class === 'contingent' && <Badge variant="warning">{CLASS_LABELS.contingent}</Badge>}{' '}
        {debt.prescribed && <Badge variant="outline">Prescrita: no suma</Badge>}
        <span className="caption block">
          Vencimiento: {formatDate(debt.dueOn)}
          {!debt.prescribed && ` · Prescribe después del ${formatDate(debt.prescribesOn)}`}
        </span>
        <span className="caption block">
          {CHARGE_LABELS.filter(([part]) => debt.charges[part] !== 0)
            .map(([part, title]) => `${title}\u00a0${formatPesos(debt.charges[part])}`)
            .join(' · ')}
        </span>
      </TableCell>
      <TableCell numeric className={debt.prescribed ? 'text-muted-foreground' : 'font-medium'}>
        {formatPesos(debt.charges.total)}
      </TableCell>
    </TableRow>
  );
}

/** The debts behind the exposure. */
export function Debts({ debts }: { debts: Debt[] }) {
  if (debts.length === 0) return null;
  return (
    <Collapsible summary={debts.length === 1 ? 'Ver la deuda' : `Ver las ${formatCount(debts.length, 'deuda')}`}>
      <div className="mt-1 rounded-md border">
        <Table label="Deudas">
          <thead>
            <TableRow>
              <TableHead>Deuda</TableHead>
              <TableHead numeric>Con recargos</TableHead>
            </TableRow>
          </thead>
          <tbody>
            {debts.map((debt, index) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: two giros can share a month, and the list never changes
              <Row key={index} debt={debt} />
            ))}
          </tbody>
        </Table>
      </div>
    </Collapsible>
  );
}
