import type { FormEvent } from 'react';
import { Link } from 'react-router';
import { ClientMessage } from '@/components/common/client-message';
import { Stat } from '@/components/common/figures';
import { Loaded } from '@/components/common/loaded';
import { Pesos } from '@/components/common/pesos';
import { AssignmentForm } from '@/components/owners/assignment-form';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { Collapsible } from '@/components/ui/collapsible';
import { Dialog } from '@/components/ui/dialog';
import { InputField } from '@/components/ui/field';
import { Checkbox } from '@/components/ui/input';
import { PATHS } from '@/lib/client/paths';
import { useTick } from '@/lib/client/queries/closing';
import { useSubject } from '@/lib/client/queries/subjects';
import { setNoteDraft, useNoteDrafts } from '@/lib/client/stores/note-drafts';
import { useResource } from '@/lib/client/use-resource';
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

const describeTick = ({ by, at, amount, reason }: ClosingClient['ticks'][number]): string =>
  `${by}, el ${formatInstant(at)}${amount === null ? '' : `, por ${formatPesos(amount)}`}${reason ? `: «${reason}»` : ''}`;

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
                // Reviewing a return that differs takes a reason, above.
                disabled={!tick && (!client.tickable.includes(step) || (step === 'reviewed' && !!client.difference))}
                onChange={({ target }) =>
                  ticking.mutate({ step, on: target.checked, amount: client.declared || undefined })
                }
              />
              {STEP_LABELS[step]}
            </label>
            <p className="caption pl-6.5">
              {tick ? describeTick(tick) : shownByRecords[step] && 'Según sus declaraciones'}
            </p>
            {client.pastTicks
              .filter((past) => past.step === step)
              .map((past) => (
                <p key={past.at} className="caption pl-6.5">
                  Antes: {describeTick(past)}
                </p>
              ))}
          </li>
        );
      })}
    </ul>
  );
}

const MonthMessage = ({ client, period }: MonthProps) => (
  <ClientMessage
    about={`${client.riskSubjectId} ${period}`}
    resource={useResource('getMonthMessage', { params: { id: client.riskSubjectId, period } })}
  />
);

const Assignment = ({ id }: { id: string }) => (
  <Loaded resource={useSubject(id)} what="el responsable y el contacto">
    {(subject) => <AssignmentForm ids={[id]} current={subject} />}
  </Loaded>
);

/** The ways out of a difference: correcting the return, or accepting it with a reason. */
function Difference({ client, period }: MonthProps) {
  const ticking = useTick(client, period);
  const key = `difference ${client.riskSubjectId} ${period}`;
  const reason = useNoteDrafts((drafts) => drafts[key] ?? '');
  function accept(event: FormEvent) {
    event.preventDefault();
    ticking.mutate({ step: 'reviewed', on: true, reason }, { onSuccess: () => setNoteDraft(key, undefined) });
  }
  return (
    <form onSubmit={accept} className="grid grid-cols-1 gap-2 rounded-md border p-3">
      {client.tickable.includes('filed') && client.toPay !== null ? (
        <Button size="sm" busy={ticking.isPending} onClick={() => ticking.mutate({ step: 'filed', on: true })}>
          Ya se rectificó, por {formatPesos(client.toPay)}
        </Button>
      ) : (
        <p className="caption">Si lo rectificas, sube o sincroniza el nuevo F29 y la diferencia se cierra sola.</p>
      )}
      <InputField
        label="Motivo para aceptar la diferencia"
        required
        maxLength={500}
        value={reason}
        onChange={({ target }) => setNoteDraft(key, target.value)}
      />
      <Button type="submit" variant="outline" size="sm" busy={ticking.isPending}>
        Aceptar la diferencia
      </Button>
    </form>
  );
}

function Amounts({ client }: { client: ClosingClient }) {
  const { owed, declared, paid, stillToPay } = client;
  const amounts = { 'Total del mes': owed, Declarado: declared, Pagado: paid || null, 'Por pagar': stillToPay };
  return (
    <dl className="grid grid-cols-2 gap-2 sm:grid-cols-4">
      {Object.entries(amounts).map(([label, amount]) => (
        <Stat key={label} label={label}>
          <Pesos value={amount} unknown="Sin dato" className="text-sm" />
        </Stat>
      ))}
    </dl>
  );
}

export function MonthDialog({ client, period, onClose }: MonthProps & { onClose(): void }) {
  const { riskSubjectId, name, stillToPay, dueOn, note, sentBack, difference, needsDraft } = client;
  const description = `F29 de ${formatPeriod(period)}, con plazo al ${formatDate(dueOn)}.`;
  return (
    <Dialog wide title={name} description={description} onClose={onClose}>
      <Amounts client={client} />
      {sentBack && <Alert variant="warning">{sentBack}</Alert>}
      <div className="grid grid-cols-1 items-start gap-4 sm:grid-cols-[2fr_3fr]">
        <div className="grid grid-cols-1 gap-3 text-[13px]">
          <p>
            {note}{' '}
            <Link to={PATHS.draft(riskSubjectId, period)} className="link">
              Abrir el borrador
            </Link>
          </p>
          {difference && !difference.accepted && <Difference client={client} period={period} />}
          <Ticks client={client} period={period} />
          <Collapsible summary="Responsable y contacto">
            <Assignment id={riskSubjectId} />
          </Collapsible>
        </div>
        {stillToPay === null && !needsDraft ? (
          <p className="caption">El mensaje para el cliente aparece cuando se conoce el monto por pagar.</p>
        ) : (
          <MonthMessage client={client} period={period} />
        )}
      </div>
    </Dialog>
  );
}
