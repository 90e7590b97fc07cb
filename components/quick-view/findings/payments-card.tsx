import { Loaded } from '@/components/common/loaded';
import { PagedList } from '@/components/common/paged-list';
import { Pesos } from '@/components/common/pesos';
import { Section } from '@/components/common/section';
import { Badge, type BadgeVariant } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { call } from '@/lib/client/api';
import { today } from '@/lib/client/server-clock';
import { useAction } from '@/lib/client/use-action';
import { useResource } from '@/lib/client/use-resource';
import type { Payment } from '@/lib/contracts/assessment';
import type { PaidMark } from '@/lib/contracts/closing';
import { formatDate } from '@/lib/domain/calendar-date';
import { formatPeriod } from '@/lib/domain/period';
import { formatPesos } from '@/lib/domain/pesos';
import { santiagoDate } from '@/lib/domain/santiago-time';

interface Standing {
  label: string;
  variant: BadgeVariant;
  note: string | null;
  /** The SII's table has spoken, and a mark would change nothing. */
  settled?: boolean;
}

/** The mark and the day are read as they stand, since the assessment may predate both. */
function standingOf({ dueOn, giro }: Payment, mark: PaidMark | undefined): Standing {
  const seen = giro && `El giro ${giro.folio} tenía saldo ${formatPesos(giro.balance)} el ${formatDate(giro.seenOn)}.`;
  if (giro?.balance === 0) return { label: 'Pagado', variant: 'success', note: seen ?? null, settled: true };
  if (giro?.overdue) {
    const note = `${seen} Si ya se pagó, pega de nuevo los giros.`;
    return { label: 'Impago', variant: 'destructive', note, settled: true };
  }
  if (mark)
    return {
      label: 'Pagado',
      variant: 'success',
      note: `Lo marcó ${mark.by} el ${formatDate(santiagoDate(mark.at))}.`,
    };
  const note = seen ?? null;
  return dueOn < today()
    ? { label: 'Sin confirmar', variant: 'warning', note }
    : { label: 'Por vencer', variant: 'outline', note };
}

interface PaymentItemProps {
  subjectId: string;
  payment: Payment;
  mark: PaidMark | undefined;
}

function PaymentItem({ subjectId, payment, mark }: PaymentItemProps) {
  const { period, amount, dueOn } = payment;
  const setPaid = useAction((paid: boolean) =>
    call(paid ? 'markPaid' : 'unmarkPaid', { params: { id: subjectId, period } }),
  );
  const { label, variant, note, settled } = standingOf(payment, mark);
  const action = mark ? 'Deshacer' : 'Marcar como pagado';
  return (
    <li className="flex flex-wrap items-center gap-x-4 gap-y-1.5">
      <div className="flex-1 basis-56">
        <p className="flex flex-wrap items-center gap-x-2 gap-y-0.5">
          <span className="font-medium first-letter:uppercase">{formatPeriod(period)}</span>
          <Pesos value={amount} />
          <Badge variant={variant}>{label}</Badge>
        </p>
        <p className="caption">
          {dueOn < today() ? 'Venció' : 'Vence'} el {formatDate(dueOn)}. {note}
        </p>
      </div>
      {!settled && (
        <Button
          variant="outline"
          size="sm"
          aria-label={`${action}: ${formatPeriod(period)}`}
          busy={setPaid.isPending}
          onClick={() => setPaid.mutate(!mark)}
        >
          {action}
        </Button>
      )}
    </li>
  );
}

/** Newest first whatever their state, so that marking one does not move it from under the pointer. */
export function PaymentsCard({ subjectId, payments }: { subjectId: string; payments: Payment[] }) {
  return (
    <Section
      id="pagos"
      title="IVA postergado"
      description="Ningún F29 posterior muestra su pago. Márcalo al ver el comprobante, o pega los giros del SII."
    >
      <Loaded resource={useResource('listPaidMarks', { params: { id: subjectId } }, { saved: true })} what="los pagos">
        {({ marks }) => (
          <PagedList key={payments.length} items={payments.toReversed()} pageSize={4}>
            {(payment) => (
              <PaymentItem
                key={payment.period}
                subjectId={subjectId}
                payment={payment}
                mark={marks.find(({ period }) => period === payment.period)}
              />
            )}
          </PagedList>
        )}
      </Loaded>
    </Section>
  );
}
