import { Link } from 'react-router';
import { ClientMessage } from '@/components/common/client-message';
import { Loaded } from '@/components/common/loaded';
import { AssignmentForm } from '@/components/owners/assignment-form';
import { Alert } from '@/components/ui/alert';
import { Collapsible } from '@/components/ui/collapsible';
import { Dialog } from '@/components/ui/dialog';
import { Checkbox } from '@/components/ui/input';
import { PATHS } from '@/lib/client/paths';
import { useMonthMessage, useTick } from '@/lib/client/queries/closing';
import { useSubject } from '@/lib/client/queries/subjects';
import type { ClosingClient } from '@/lib/contracts/closing';
import { formatDate } from '@/lib/domain/calendar-date';
import { STEP_LABELS, TICKED_STEPS } from '@/lib/domain/closing-steps';
import { formatPeriod, type Period } from '@/lib/domain/period';
import { formatPesos } from '@/lib/domain/pesos';
import { formatInstant } from '@/lib/domain/santiago-time';

interface MonthProps {
  client: ClosingClient;
  period: Period;
}

function Ticks({ client, period }: MonthProps) {
  const ticking = useTick(client, period);
  const shownByRecords = { reviewed: false, told: false, filed: client.f29 === 'filed', paid: client.step === 'paid' };
  return (
    <ul className="divide-y rounded-md border text-[13px]">
      {TICKED_STEPS.map((step) => {
        const tick = client.ticks.find((each) => each.step === step);
        const pending = ticking.isPending && ticking.variables.step === step;
        return (
          <li key={step} className="px-3 py-2">
            <label htmlFor={`paso-${step}`} className="flex items-center gap-2.5 font-medium">
              <Checkbox
                id={`paso-${step}`}
                checked={pending ? ticking.variables.on : Boolean(tick) || shownByRecords[step]}
                disabled={!tick && !client.tickable.includes(step)}
                onChange={({ target }) => ticking.mutate({ step, on: target.checked })}
              />
              {STEP_LABELS[step]}
            </label>
            <p className="caption pl-6.5">
              {tick ? `${tick.by}, el ${formatInstant(tick.at)}` : shownByRecords[step] && 'Según sus declaraciones'}
            </p>
          </li>
        );
      })}
    </ul>
  );
}

const MonthMessage = ({ client, period }: MonthProps) => (
  <ClientMessage resource={useMonthMessage(client.riskSubjectId, period)} />
);

const Assignment = ({ id }: { id: string }) => (
  <Loaded resource={useSubject(id)} what="el responsable y el contacto">
    {(subject) => <AssignmentForm ids={[id]} current={subject} />}
  </Loaded>
);

export function MonthDialog({ client, period, onClose }: MonthProps & { onClose(): void }) {
  const { riskSubjectId, name, toPay, dueOn, note, sentBack } = client;
  const amount = toPay === null ? 'monto sin calcular' : `paga ${formatPesos(toPay)}`;
  return (
    <Dialog
      wide
      title={name}
      description={`F29 de ${formatPeriod(period)}: ${amount}, con plazo al ${formatDate(dueOn)}.`}
      onClose={onClose}
    >
      {sentBack && <Alert variant="warning">{sentBack}</Alert>}
      <div className="grid grid-cols-1 items-start gap-4 sm:grid-cols-[2fr_3fr]">
        <div className="grid grid-cols-1 gap-3 text-[13px]">
          <p>
            {note}{' '}
            <Link to={PATHS.draft(riskSubjectId, period)} className="link">
              Abrir el borrador
            </Link>
          </p>
          <Ticks client={client} period={period} />
          <Collapsible summary="Responsable y contacto">
            <Assignment id={riskSubjectId} />
          </Collapsible>
        </div>
        {toPay === null ? (
          <p className="caption">El mensaje para el cliente aparece cuando se conoce el monto por pagar.</p>
        ) : (
          <MonthMessage client={client} period={period} />
        )}
      </div>
    </Dialog>
  );
}
