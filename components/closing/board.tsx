import { faListCheck, faMagnifyingGlass, faPlay, faUserPen, faXmark } from '@fortawesome/free-solid-svg-icons';
import { type ReactNode, useState } from 'react';
import { useSearchParams } from 'react-router';
import { EmptyState } from '@/components/common/empty-state';
import { ExportButton } from '@/components/common/export-button';
import { SubjectLink } from '@/components/common/subject-link';
import AssignDialog from '@/components/owners/assign-dialog';
import { OwnerFilter } from '@/components/owners/owner-filter';
import { Button, type ButtonProps } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Checkbox, Input } from '@/components/ui/input';
import { Pagination } from '@/components/ui/pagination';
import { TableHead } from '@/components/ui/table';
import { useJustTicked } from '@/lib/client/queries/closing';
import { useStartBatch } from '@/lib/client/queries/pipelines';
import { NO_OWNER } from '@/lib/client/queries/subjects';
import { changeFilters, useOwnerFilter } from '@/lib/client/stores/portfolio-view';
import { useSession } from '@/lib/client/stores/session';
import type { ClosingBoard, ClosingClient } from '@/lib/contracts/closing';
import { formatCount, formatInteger } from '@/lib/domain/pesos';
import { formatRut } from '@/lib/domain/rut';
import { searchKey } from '@/lib/domain/search-key';

interface ClosingSelectionProps {
  clients: BoardClient[];
  children: ReactNode;
  onClear(): void;
}

function ClosingSelection({ clients, onClear, children }: ClosingSelectionProps) {
  const [assigning, setAssigning] = useState(false);
  const riskSubjectIds = clients.map(({ riskSubjectId }) => riskSubjectId);
  const batch = useStartBatch(() => {
    onClear();
    window.scrollTo(0, 0);
  });
  return (
    <section
      aria-label="Selección"
      className="sticky bottom-3 z-10 flex flex-wrap items-center gap-x-4 gap-y-1 rounded-lg border border-primary/40 bg-card p-2 shadow-lg"
    >
      <div className="flex flex-1 basis-60 items-center gap-2 text-[13px] font-medium">
        <Button variant="ghost" size="icon-sm" icon={faXmark} aria-label="Deshacer selección" onClick={onClear} />
        {formatCount(clients.length, 'seleccionado')}
      </div>
      <div className="flex gap-1.5 max-sm:w-full max-sm:*:flex-1">
        {children}
        <Button
          variant="outline"
          size="sm"
          icon={faPlay}
          busy={batch.isPending}
          onClick={() => batch.mutate(riskSubjectIds)}
        >
          Evaluar
        </Button>
        <Button variant="outline" size="sm" icon={faUserPen} onClick={() => setAssigning(true)}>
          Asignar
        </Button>
      </div>
      {assigning && (
        <AssignDialog
          clients={clients.map(({ riskSubjectId, name, rut }) => ({ id: riskSubjectId, name, rut }))}
          onSaved={onClear}
          onClose={() => setAssigning(false)}
        />
      )}
    </section>
  );
}

const PAGE_SIZE = 50;

export type BoardClient = Pick<ClosingClient, 'riskSubjectId' | 'name' | 'rut' | 'ownerId'>;

/** The period, the filter and the portfolio live in the address, so that Back returns from a draft to the same view. */
export function useParam(name: string): [string | null, (value?: string) => void] {
  const [params, setParams] = useSearchParams();
  const others = [...params].filter(([key]) => key !== name);
  return [params.get(name), (value) => setParams(value ? [...others, [name, value]] : others, { replace: true })];
}

export function StepButton({ busy, outdated, onClick, children }: ButtonProps & { outdated?: boolean }) {
  const waits = useJustTicked() || outdated;
  return (
    <Button
      variant="secondary"
      size="sm"
      busy={busy}
      aria-disabled={waits || busy}
      onClick={waits ? undefined : onClick}
    >
      {children}
    </Button>
  );
}

interface BoardProps<Client> {
  label: string;
  /** In the order to show them. */
  clients: Client[];
  members: ClosingBoard['members'];
  /** The counts that filter the list. One that counts nobody is not shown. */
  filters: { key: string; label: string; has(client: Client): boolean }[];
  /** Heads the first of the columns that `cells` fills: the amount and the step. Narrow, the cells wrap into a card. */
  amountLabel: string;
  cells(client: Client): ReactNode;
  /** The one thing that moves a client on. */
  next(client: Client, open: () => void): ReactNode;
  /** Says what `dialog` holds. */
  dialogLabel: string;
  dialog(client: Client, close: () => void): ReactNode;
  /** What else can be done to those selected. */
  actions?(chosen: Client[], clear: () => void): ReactNode;
  download?(riskSubjectIds: string[]): Promise<File>;
}

/** The clients of a month or of a year, to search, filter and select. */
export function Board<Client extends BoardClient>(props: BoardProps<Client>) {
  const { label, clients, members, filters, amountLabel, cells, next, dialogLabel, dialog, actions, download } = props;
  const userId = useSession((state) => state.user?.id);
  const owner = useOwnerFilter();
  const [askedFilter, setFilter] = useParam('paso');
  const [search, setSearch] = useState('');
  const [selected, setSelected] = useState<ReadonlySet<string>>(new Set());
  const [askedPage, setPage] = useState(1);
  const [openId, setOpenId] = useState<string>();
  const open = clients.find(({ riskSubjectId }) => riskSubjectId === openId);

  const filter = filters.find(({ key }) => key === askedFilter);
  const ownerOf = ({ ownerId }: Client) => members.find(({ id }) => id === ownerId)?.name;
  const words = searchKey(search).split(' ');
  const counted = clients.filter((client) => {
    const text = searchKey(`${client.name} ${client.rut} ${ownerOf(client) ?? ''}`);
    const owned = !owner || client.ownerId === (owner === 'me' ? userId : null);
    return owned && words.every((word) => text.includes(word));
  });
  const shown = filter ? counted.filter(filter.has) : counted;
  const page = Math.max(1, Math.min(askedPage, Math.ceil(shown.length / PAGE_SIZE)));
  // An action never reaches a client that a filter hides.
  const chosen = shown.filter(({ riskSubjectId }) => selected.has(riskSubjectId));
  const idsOf = (some: Client[]) => some.map(({ riskSubjectId }) => riskSubjectId);
  const select = (some: Client[]) => setSelected(new Set(idsOf(some)));

  function showAll() {
    setSearch('');
    setFilter();
    changeFilters({ owner: '' });
  }

  return (
    <>
      <fieldset className="-my-1 flex min-w-0 gap-1.5 overflow-x-auto py-1 md:flex-wrap">
        <legend className="sr-only">Clientes en cada paso</legend>
        {[undefined, ...filters].map((each) => {
          const count = each ? counted.filter(each.has).length : counted.length;
          return (
            (count > 0 || !each || each === filter) && (
              <button
                key={each?.key ?? 'all'}
                type="button"
                aria-pressed={each === filter}
                onClick={() => setFilter(each === filter ? undefined : each?.key)}
                className="h-8 shrink-0 rounded-lg border bg-card px-2.5 text-xs hover:border-primary/50 aria-pressed:border-primary aria-pressed:bg-accent sm:text-[13px]"
              >
                <span className="figure text-sm font-semibold">{formatInteger(count)}</span> {each?.label ?? 'Todos'}
              </button>
            )
          );
        })}
      </fieldset>
      <Card>
        <div className="flex flex-wrap items-center gap-1.5 border-b p-2 sm:gap-2 sm:px-4 sm:py-3">
          <Input
            type="search"
            aria-label="Buscar en el cierre"
            placeholder="Nombre, RUT o responsable"
            value={search}
            onChange={({ target }) => setSearch(target.value)}
            className="h-8 sm:max-w-xs"
          />
          <OwnerFilter />
          {download && (
            <ExportButton
              format="xlsx"
              className="ml-auto"
              disabled={shown.length === 0}
              download={() => download(idsOf(chosen.length > 0 ? chosen : shown))}
            >
              Excel
            </ExportButton>
          )}
        </div>
        {shown.length === 0 ? (
          <EmptyState
            icon={faMagnifyingGlass}
            title="Nadie coincide con estos filtros"
            action={
              <Button variant="outline" onClick={showAll}>
                Ver todos
              </Button>
            }
          />
        ) : (
          <table aria-label={label} className="w-full text-[13px] max-md:block">
            <thead className="max-md:block">
              <tr className="max-md:flex">
                <TableHead className="w-9 shrink-0 sm:w-10">
                  <Checkbox
                    aria-label="Seleccionar todos"
                    checked={chosen.length === shown.length}
                    onChange={({ target }) => select(target.checked ? shown : [])}
                    className="block"
                  />
                </TableHead>
                <TableHead className="max-md:px-0">Cliente</TableHead>
                <TableHead className="text-right max-md:flex-1 max-md:pr-3 md:pr-5">{amountLabel}</TableHead>
                <TableHead className="max-md:hidden">Paso</TableHead>
                <TableHead className="max-md:hidden">
                  <span className="sr-only">Acciones</span>
                </TableHead>
              </tr>
            </thead>
            <tbody className="max-md:block">
              {shown.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map((client) => {
                const { riskSubjectId: id, name } = client;
                const rut = formatRut(client.rut);
                return (
                  <tr
                    key={id}
                    data-selected={selected.has(id) || undefined}
                    className="relative flex-wrap items-start gap-x-2 gap-y-1 border-t hover:bg-muted/50 data-selected:bg-accent/60 max-md:flex max-md:py-2.5 max-md:pr-3 max-md:pl-9 sm:max-md:pl-10 md:*:px-2 md:*:py-2"
                  >
                    <td className="top-3 left-3 max-md:absolute sm:left-4 md:pl-4!">
                      <Checkbox
                        aria-label={`Seleccionar ${rut}`}
                        checked={selected.has(id)}
                        onChange={({ target }) =>
                          select(target.checked ? [...chosen, client] : chosen.filter((each) => each !== client))
                        }
                        className="block"
                      />
                    </td>
                    <td className="min-w-0 flex-1 text-sm max-md:basis-[55%]">
                      <SubjectLink id={id} name={name} />
                      <span className="caption block wrap-anywhere">
                        {name !== rut && <span className="max-md:hidden">{rut} · </span>}
                        {ownerOf(client) ?? NO_OWNER}
                      </span>
                    </td>
                    {cells(client)}
                    <td className="order-2 ml-auto md:pr-4!">
                      <span className="flex justify-end gap-1.5">
                        {next(client, () => setOpenId(id))}
                        <Button
                          variant="outline"
                          size="icon-sm"
                          icon={faListCheck}
                          title={dialogLabel}
                          aria-label={`${dialogLabel} de ${name}`}
                          onClick={() => setOpenId(id)}
                        />
                      </span>
                    </td>
                  </tr>
                );
              })}
            </tbody>
          </table>
        )}
        <Pagination page={page} pageSize={PAGE_SIZE} total={shown.length} onPageChange={setPage} />
      </Card>
      {chosen.length > 0 && (
        <ClosingSelection clients={chosen} onClear={() => select([])}>
          {actions?.(chosen, () => select([]))}
        </ClosingSelection>
      )}
      {open && dialog(open, () => setOpenId(undefined))}
    </>
  );
}
