import { faListCheck } from '@fortawesome/free-solid-svg-icons';
import { Link } from 'react-router';
import { Pesos } from '@/components/common/pesos';
import { SubjectLink } from '@/components/common/subject-link';
import { Badge, type BadgeVariant } from '@/components/ui/badge';
import { Button, buttonVariants } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/input';
import { PATHS } from '@/lib/client/paths';
import { useTick } from '@/lib/client/queries/closing';
import { NO_OWNER } from '@/lib/client/queries/subjects';
import type { ClosingBoard, ClosingClient } from '@/lib/contracts/closing';
import { formatDate } from '@/lib/domain/calendar-date';
import { type ClosingStep, isFiled, STEP_LABELS, type TickedStep } from '@/lib/domain/closing-steps';
import { formatRut } from '@/lib/domain/rut';
import { formatInstant } from '@/lib/domain/santiago-time';

const VARIANTS: Record<ClosingStep, BadgeVariant> = {
  'registers-missing': 'outline',
  'draft-incomplete': 'warning',
  ready: 'default',
  reviewed: 'default',
  told: 'default',
  filed: 'success',
  paid: 'success',
};

interface RowProps {
  client: ClosingClient;
  board: ClosingBoard;
  onOpen(): void;
}

/** The one thing that moves this client on. */
function NextAction({ client, board: { period }, onOpen }: RowProps) {
  const ticking = useTick(client, period);
  const button = (label: string, onClick: () => void) => (
    <Button variant="secondary" size="sm" busy={ticking.isPending} disabled={client.needsDraft} onClick={onClick}>
      {label}
    </Button>
  );
  const tick = (step: TickedStep) => () => ticking.mutate({ step, on: true });
  const link = (label: string, to: string) => (
    <Link to={to} className={buttonVariants({ variant: 'secondary', size: 'sm' })}>
      {label}
    </Link>
  );
  return {
    'registers-missing': link('Cargar registros', PATHS.quickView(client.riskSubjectId)),
    'draft-incomplete': link('Completar', PATHS.draft(client.riskSubjectId, period)),
    ready: button('Marcar revisado', tick('reviewed')),
    reviewed: button('Avisar al cliente', onOpen),
    told: button('Marcar presentado', tick('filed')),
    filed: button('Marcar pagado', tick('paid')),
    paid: null,
  }[client.step];
}

/** A table row when wide; narrow, the same cells make a card. */
export function ClosingRow({
  selected,
  onSelect,
  ...props
}: RowProps & { selected: boolean; onSelect(selected: boolean): void }) {
  const { client, board, onOpen } = props;
  const { riskSubjectId, name, step, dueOn, needsDraft } = client;
  const rut = formatRut(client.rut);
  const owner = board.members.find(({ id }) => id === client.ownerId);
  const tick = client.ticks.find((each) => each.step === step);
  const late = dueOn < board.today && !isFiled(step);
  return (
    <tr
      data-selected={selected || undefined}
      className="relative flex-wrap items-center gap-x-2 gap-y-1.5 border-t hover:bg-muted/50 data-selected:bg-accent/60 max-md:flex max-md:py-2.5 max-md:pr-3 max-md:pl-9 sm:max-md:pl-10 md:*:px-2 md:*:py-2"
    >
      <td className="top-3 left-3 max-md:absolute sm:left-4 md:pl-4!">
        <Checkbox
          aria-label={`Seleccionar ${rut}`}
          checked={selected}
          onChange={({ target }) => onSelect(target.checked)}
          className="block"
        />
      </td>
      <td className="basis-full text-sm">
        <SubjectLink id={riskSubjectId} name={name} />
        {name !== rut && <span className="caption whitespace-nowrap md:block">{rut}</span>}
      </td>
      <td className="order-4 flex-1 wrap-anywhere max-md:text-xs md:min-w-28">
        {owner?.name ?? <Badge variant="outline">{NO_OWNER}</Badge>}
      </td>
      <td className="order-2 text-right md:pr-5!">
        <Link to={PATHS.draft(riskSubjectId, board.period)} title="Abrir el borrador" className="hover:underline">
          <Pesos
            value={needsDraft ? null : client.toPay}
            unknown={needsDraft ? 'Calculando…' : 'Sin calcular'}
            className="text-sm font-semibold"
          />
        </Link>
      </td>
      <td
        className={`order-1 flex-1 whitespace-nowrap ${late ? 'font-medium text-destructive' : 'text-muted-foreground'}`}
      >
        {late ? 'Venció el ' : <span className="md:hidden">Plazo: </span>}
        {formatDate(dueOn)}
      </td>
      <td className="order-3 basis-full md:w-[24%]">
        <Badge variant={VARIANTS[step]}>{STEP_LABELS[step]}</Badge>
        <span className="caption mt-0.5 block empty:hidden">
          {client.sentBack && <strong className="block font-medium text-warning">{client.sentBack}</strong>}
          {client.note}
          {tick && (
            <span className="block">
              {tick.by}, el <span className="whitespace-nowrap">{formatInstant(tick.at)}</span>
            </span>
          )}
        </span>
      </td>
      <td className="order-5 ml-auto md:pr-4!">
        <span className="flex justify-end gap-1.5">
          <NextAction {...props} />
          <Button
            variant="outline"
            size="icon-sm"
            icon={faListCheck}
            title="Pasos, mensaje y contacto"
            aria-label={`Pasos, mensaje y contacto de ${name}`}
            onClick={onOpen}
          />
        </span>
      </td>
    </tr>
  );
}
