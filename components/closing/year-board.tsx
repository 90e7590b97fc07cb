import { Link } from 'react-router';
import { Pesos } from '@/components/common/pesos';
import { Section } from '@/components/common/section';
import { Badge } from '@/components/ui/badge';
import { buttonVariants } from '@/components/ui/button';
import { call } from '@/lib/client/api';
import type { YearBoard as Loaded, YearClient } from '@/lib/contracts/year-board';
import { type CalendarDate, formatDate } from '@/lib/domain/calendar-date';
import { formatInteger, formatPesos } from '@/lib/domain/pesos';
import { YEAR_STEP_LABELS, YEAR_STEPS, type YearTick } from '@/lib/domain/yearly-returns';
import { JANUARY_LIST, yearWarnings } from '@/lib/views/year-board';
import { Board, StepButton, useParam } from './board';
import { useYearTick, YearDialog, type YearProps, yearPath } from './year-dialog';

const isTicked = ({ ticks }: YearClient, wanted: YearTick) =>
  ticks.some(({ tick, changed }) => tick === wanted && !changed);

const STEP_FILTERS = [
  ...YEAR_STEPS.map((key) => ({
    key,
    label: YEAR_STEP_LABELS[key],
    has: ({ step, summary }: YearClient) => !!summary && step === key,
  })),
  {
    key: 'dj',
    label: 'Con DJ por presentar',
    has: (client: YearClient) =>
      !!client.summary?.sworn.some(({ form, certain }) => certain && !isTicked(client, form)),
  },
];

/** Each item, and beside it those for whom it cannot be told. */
const JANUARY_FILTERS = JANUARY_LIST.map(({ key, label, says, unknown }) => ({
  counted: { key, label, has: ({ summary }: YearClient) => !!summary && says(summary) !== '' },
  untold: {
    key: `${key}-sin-datos`,
    label: `${label}: sin datos`,
    has: ({ summary }: YearClient) => !summary || unknown(summary),
  },
}));

function JanuaryList({ board: { year, clients } }: { board: Loaded }) {
  const [asked, setFilter] = useParam('paso');
  const toggle = (key: string) => () => setFilter(asked === key ? undefined : key);
  return (
    <Section title={`Lista de enero de ${year + 1}`}>
      <ul className="grid grid-cols-1 gap-x-6 gap-y-1.5 text-[13px] md:grid-cols-3">
        {JANUARY_FILTERS.map(({ counted, untold }) => {
          const unknown = clients.filter(untold.has).length;
          return (
            <li key={counted.key} className="flex items-baseline justify-between gap-x-3 md:flex-col md:justify-start">
              <button
                type="button"
                aria-pressed={asked === counted.key}
                className="min-h-6 text-left hover:underline aria-pressed:text-primary"
                onClick={toggle(counted.key)}
              >
                <span className="figure text-base font-semibold">
                  {formatInteger(clients.filter(counted.has).length)}
                </span>{' '}
                {counted.label}
              </button>{' '}
              {unknown > 0 && (
                <button
                  type="button"
                  aria-pressed={asked === untold.key}
                  className="link min-h-6 shrink-0 text-xs"
                  onClick={toggle(untold.key)}
                >
                  {formatInteger(unknown)} sin datos<span className="sr-only">: {counted.label}</span>
                </button>
              )}
            </li>
          );
        })}
      </ul>
    </Section>
  );
}

function NextAction({ onOpen, ...props }: YearProps & { onOpen(): void }) {
  const { step, summary, tickable } = props.client;
  const ticking = useYearTick(props);
  const button = (label: string, act: () => void) => (
    <StepButton busy={ticking.isPending} onClick={act}>
      {label}
    </StepButton>
  );
  const ticks = (label: string, tick: YearTick) =>
    tickable.includes(tick) && button(label, () => ticking.mutate({ tick, on: true }));
  const link = (label: string) => (
    <Link to={yearPath(props)} className={buttonVariants({ variant: 'secondary', size: 'sm' })}>
      {label}
    </Link>
  );
  return (
    summary &&
    {
      'regime-unknown': link('Indicar régimen'),
      'estimate-incomplete': link('Completar'),
      'no-estimate': ticks('Marcar presentado', 'filed'),
      ready: ticks('Marcar revisado', 'reviewed'),
      reviewed: button('Avisar al cliente', onOpen),
      told: ticks('Marcar presentado', 'filed'),
      filed: ticks('Marcar pagado', 'paid'),
      paid: null,
    }[step]
  );
}

function captionOf({ balance, summary }: YearClient): string | false {
  const { filed, estimate } = summary ?? {};
  if (balance === null) return false;
  if (estimate?.owners && estimate.complete && !filed) return `base de los dueños: ${formatPesos(estimate.base)}`;
  return `${balance < 0 ? 'devolución' : 'pago'}, ${filed ? 'según su F22' : estimate?.soFar ? 'con lo que va del año' : 'según la estimación'}`;
}

function Cells(props: YearProps & { today: CalendarDate }) {
  const { client, today } = props;
  const { step, summary, balance, dueOn } = client;
  const isFiled = step === 'filed' || step === 'paid';
  const lateness =
    summary?.f22 === 'missing' ? 'El F22 no se presentó.' : `Venció el ${formatDate(dueOn)}, y no hemos visto su F22.`;
  return (
    <>
      <td className="text-right max-md:max-w-[40%] md:pr-5!">
        <Link to={yearPath(props)} title="Abrir el año" className="hover:underline">
          <Pesos
            value={balance === null ? null : Math.abs(balance)}
            unknown={summary ? (step === 'no-estimate' ? 'Sin estimación' : 'Sin calcular') : 'Calculando…'}
            className="text-sm font-semibold"
          />
        </Link>
        <span className="caption block">{captionOf(client)}</span>
      </td>
      <td className="order-1 basis-full md:w-[42%]">
        {summary && (
          <>
            <span className="flex flex-wrap gap-1">
              <Badge
                variant={
                  step === 'paid'
                    ? 'success'
                    : step === 'estimate-incomplete' || step === 'regime-unknown'
                      ? 'warning'
                      : 'default'
                }
              >
                {YEAR_STEP_LABELS[step]}
              </Badge>
              {summary.sworn.map(({ form, certain }) => (
                <Badge key={form} variant={isTicked(client, form) ? 'success' : 'outline'}>
                  DJ {form}
                  {isTicked(client, form) ? ' presentada' : !certain && ', si corresponde'}
                </Badge>
              ))}
            </span>
            <span className="caption mt-0.5 block *:block">
              {!isFiled &&
                (today > dueOn ? (
                  <strong className="font-medium text-destructive">{lateness}</strong>
                ) : (
                  <span>F22 hasta el {formatDate(dueOn)}.</span>
                ))}
              {yearWarnings(client).map((warning) => (
                <strong key={warning} className="font-medium text-warning">
                  {warning}
                </strong>
              ))}
              {JANUARY_LIST.map(({ key, says }) => (
                <span key={key}>{says(summary)}</span>
              ))}
            </span>
          </>
        )}
      </td>
    </>
  );
}

export function YearBoard({ board }: { board: Loaded }) {
  const { year, today, members, clients } = board;
  const [asked] = useParam('paso');

  const ofJanuary = JANUARY_FILTERS.flatMap(({ counted, untold }) => [counted, untold]).filter(
    ({ key }) => key === asked,
  );
  return (
    <>
      <JanuaryList board={board} />
      <Board
        label="Renta del año"
        clients={clients}
        members={members}
        filters={[...ofJanuary, ...STEP_FILTERS]}
        amountLabel="En abril"
        cells={(client) => <Cells client={client} year={year} today={today} />}
        next={(client, open) => <NextAction client={client} year={year} onOpen={open} />}
        dialogLabel="Declaraciones, pasos y mensaje"
        dialog={(client, close) => <YearDialog client={client} year={year} onClose={close} />}
        download={(riskSubjectIds) => call('exportYearBoard', { params: { year }, body: { riskSubjectIds } })}
      />
    </>
  );
}
