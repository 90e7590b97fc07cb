import { Link } from 'react-router';
import { FigureRow } from '@/components/common/figures';
import { Pesos } from '@/components/common/pesos';
import { Dialog } from '@/components/ui/dialog';
import { Checkbox } from '@/components/ui/input';
import { EstimateMessage } from '@/components/year/estimate-message';
import { call } from '@/lib/client/api';
import { PATHS } from '@/lib/client/paths';
import { noteTicked } from '@/lib/client/queries/closing';
import { useAction } from '@/lib/client/use-action';
import type { YearClient } from '@/lib/contracts/year-board';
import { formatDate } from '@/lib/domain/calendar-date';
import { TICKED_STEPS } from '@/lib/domain/closing-steps';
import { formatInstant } from '@/lib/domain/santiago-time';
import { SWORN_SUBJECTS, YEAR_STEP_LABELS, type YearTick } from '@/lib/domain/yearly-returns';
import { describeBalance } from '@/lib/views/year-board';

export interface YearProps {
  client: YearClient;
  year: number;
}

export const yearPath = ({ client, year }: YearProps): string => `${PATHS.year(client.riskSubjectId)}?anio=${year}`;

export const useYearTick = ({ client: { riskSubjectId: id, balance }, year }: YearProps) =>
  useAction(
    ({ tick, on }: { tick: YearTick; on: boolean }) =>
      on
        ? call('tickYear', { params: { id, year, tick }, body: { balance } })
        : call('untickYear', { params: { id, year, tick } }),
    { onSuccess: noteTicked },
  );

function TickBox({ tick, label, shown, ...props }: YearProps & { tick: YearTick; label: string; shown?: boolean }) {
  const { ticks, tickable } = props.client;
  const ticking = useYearTick(props);
  const made = ticks.find((each) => each.tick === tick);
  const holds = !!made && !made.changed;
  return (
    <>
      <label htmlFor={`renta-${tick}`} className="flex items-center gap-2.5 font-medium">
        <Checkbox
          id={`renta-${tick}`}
          checked={ticking.isPending ? ticking.variables.on : holds || !!shown}
          disabled={!holds && !tickable.includes(tick)}
          onChange={({ target }) => ticking.mutate({ tick, on: target.checked })}
        />
        {label}
      </label>
      <p className="caption pl-6.5">
        {made ? `${made.by}, el ${formatInstant(made.at)}.` : shown && 'Según su F22.'}{' '}
        {made?.changed && <strong className="font-medium text-warning">{made.changed}</strong>}
      </p>
    </>
  );
}

export function YearDialog({ onClose, ...props }: YearProps & { onClose(): void }) {
  const { client, year } = props;
  const { riskSubjectId, name, summary, balance, dueOn, step } = client;
  const shown = { reviewed: false, told: false, filed: !!summary?.filed, paid: step === 'paid' };
  const soFar = summary?.estimate?.soFar ? ' El año aún corre: las cifras son de lo que va.' : '';
  return (
    <Dialog
      wide
      title={name}
      description={`Renta ${year}: ${describeBalance(balance)}, con plazo al ${formatDate(dueOn)}.${soFar}`}
      onClose={onClose}
    >
      <div className="grid grid-cols-1 items-start gap-4 text-[13px] sm:grid-cols-2">
        <ul className="divide-y rounded-md border *:px-3 *:py-2">
          {summary?.sworn.map(({ form, certain, dueOn: date, note, totals }) => (
            <li key={form}>
              <TickBox {...props} tick={form} label={`DJ ${form} presentada`} />
              <p className="caption pl-6.5">
                {SWORN_SUBJECTS[form]}
                {!certain && ', si corresponde'}.{' '}
                {date ? `Vence el ${formatDate(date)}.` : 'Confirma su plazo en sii.cl.'} {note}
              </p>
              <dl className="pl-6.5">
                {totals.map(({ title, pesos }) => (
                  <FigureRow key={title} label={title}>
                    <Pesos value={pesos} unknown="Faltan meses" />
                  </FigureRow>
                ))}
              </dl>
            </li>
          ))}
          {TICKED_STEPS.map((tick) => (
            <li key={tick}>
              <TickBox {...props} tick={tick} label={YEAR_STEP_LABELS[tick]} shown={shown[tick]} />
            </li>
          ))}
        </ul>
        <div className="grid grid-cols-1 gap-3">
          <Link to={yearPath(props)} className="link">
            {summary?.estimate ? 'Abrir la estimación' : 'Abrir el año'}
          </Link>
          {summary?.estimate?.complete && !summary.filed && <EstimateMessage id={riskSubjectId} year={year} />}
          {summary?.estimate?.complete === false && (
            <p className="caption">El mensaje para el cliente aparece cuando la estimación está completa.</p>
          )}
        </div>
      </div>
    </Dialog>
  );
}
