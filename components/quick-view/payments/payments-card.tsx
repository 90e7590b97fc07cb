import { Loaded } from '@/components/common/loaded';
import { PagedList } from '@/components/common/paged-list';
import { Section } from '@/components/common/section';
import { usePaidMarks } from '@/lib/client/queries/payments';
import type { Payment } from '@/lib/contracts/assessment';
import { PaymentItem } from './payment-item';

/** Newest first whatever their state, so that marking one does not move it from under the pointer. */
export function PaymentsCard({ subjectId, payments }: { subjectId: string; payments: Payment[] }) {
  return (
    <Section
      id="pagos"
      title="IVA postergado"
      description="Ningún F29 posterior muestra su pago. Márcalo al ver el comprobante, o pega los giros del SII."
    >
      <Loaded resource={usePaidMarks(subjectId)} what="los pagos">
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
