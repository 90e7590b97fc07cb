import { Link } from 'react-router';
import { LevelBadge } from '@/components/common/level-badge';
import { PagedList } from '@/components/common/paged-list';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import type { ListedRut } from '@/lib/client/pasted-ruts';
import { PATHS } from '@/lib/client/paths';
import { useAddSubjects } from '@/lib/client/queries/subjects';
import { closeDialog } from '@/lib/client/stores/dialogs';
import type { ScreenedRut } from '@/lib/contracts/screening';
import { formatDate } from '@/lib/domain/calendar-date';
import { formatCount, formatInteger, formatPesos } from '@/lib/domain/pesos';
import { formatRut } from '@/lib/domain/rut';

function RegistryBadge({ state, closedOn }: ScreenedRut['registry']) {
  if (state === 'no-list') return null;
  if (state === 'not-listed') return <Badge variant="outline">No figura en la nómina</Badge>;
  if (state === 'active') return <Badge variant="secondary">Giro vigente</Badge>;
  return <Badge variant="destructive">Término de giro{closedOn && ` el ${formatDate(closedOn)}`}</Badge>;
}

function ClientLink({ id, name }: { id: string; name: string }) {
  return (
    <Link to={PATHS.quickView(id)} onClick={closeDialog} className="link">
      {name}
    </Link>
  );
}

function Row({ result, listedName }: { result: ScreenedRut; listedName: string | null | undefined }) {
  const { input, rut, message, subject, registry, buyers } = result;
  return (
    <li className="grid grid-cols-1 gap-1">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <span className="font-medium tabular-nums">{rut ? formatRut(rut) : input}</span>
        <span className="min-w-0 flex-auto">
          {subject ? <ClientLink {...subject} /> : (registry.name ?? listedName)}
        </span>
        {rut ? <RegistryBadge {...registry} /> : <Badge variant="destructive">No válido</Badge>}
        {subject && <Badge>En tu cartera</Badge>}
        {subject && <LevelBadge level={subject.assessment?.level} />}
      </div>
      {message && <p className="text-xs text-destructive">{message}</p>}
      {buyers.map((buyer) => (
        <p key={buyer.id} className="caption">
          Le compra <ClientLink {...buyer} />: {formatPesos(buyer.vat)} de IVA
        </p>
      ))}
    </li>
  );
}

export function ScreeningResults({ results, list }: { results: ScreenedRut[]; list: ListedRut[] }) {
  const adding = useAddSubjects();
  const names = new Map(list.map(({ rut, name }) => [rut, name]));
  const rows = [...new Map(results.map((result) => [result.rut ?? result.input, result])).values()];
  const addable = rows.flatMap(({ rut, input, subject }) =>
    rut && !subject ? { rut, name: names.get(input) ?? null } : [],
  );
  const count = (test: (row: ScreenedRut) => unknown) => rows.filter(test).length;
  const noList = rows.some(({ rut, registry }) => rut && registry.state === 'no-list');
  return (
    <>
      <p role="status" className="text-[13px] font-medium">
        {formatCount(addable.length, 'nuevo')} · {formatInteger(count(({ subject }) => subject))} en tu cartera ·{' '}
        {formatCount(
          count(({ rut }) => !rut),
          'no válido',
        )}
        {!noList && ` · ${formatInteger(count(({ registry }) => registry.state === 'closed'))} con término de giro`}
      </p>
      <PagedList items={rows} pageSize={15}>
        {(row) => <Row key={row.rut ?? row.input} result={row} listedName={names.get(row.input)} />}
      </PagedList>
      {noList && <p className="caption">No sabemos si siguen con giro vigente: aún no se importa la nómina del SII.</p>}
      {addable.length > 0 && (
        <Button className="justify-self-end" busy={adding.isPending} onClick={() => adding.mutate(addable)}>
          Agregar {formatInteger(addable.length)} a la cartera
        </Button>
      )}
    </>
  );
}
