import { Link } from 'react-router';
import { LevelBadge } from '@/components/common/badges';
import { PagedList } from '@/components/common/paged-list';
import { ProblemList } from '@/components/common/problem-list';
import { Alert } from '@/components/ui/alert';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { PATHS } from '@/lib/client/paths';
import { useAddSubjects } from '@/lib/client/queries/subjects';
import { closeDialog } from '@/lib/client/stores/dialogs';
import type { RutList, ScreenedRut } from '@/lib/contracts/screening';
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

type Screened = ScreenedRut & { listed: RutList['ruts'][number] };

const detailsOf = ({ owner, contactName, contactEmail, contactPhone }: Screened['listed']): string =>
  [owner && `Responsable: ${owner}`, contactName, contactEmail, contactPhone].filter(Boolean).join(' · ');

const isNameless = ({ rut, subject }: Pick<ScreenedRut, 'rut' | 'subject'>) => rut && subject?.name === formatRut(rut);

function Row({ input, rut, message, subject, registry, buyers, listed }: Screened) {
  return (
    <li className="grid grid-cols-1 gap-1">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <span className="font-medium tabular-nums">{rut ? formatRut(rut) : input}</span>
        <span className="min-w-0 flex-auto">
          {subject ? (
            <ClientLink id={subject.id} name={(isNameless({ rut, subject }) && listed.name) || subject.name} />
          ) : (
            (registry.name ?? listed.name)
          )}
        </span>
        {rut ? <RegistryBadge {...registry} /> : <Badge variant="destructive">No válido</Badge>}
        {subject && <Badge>En tu cartera</Badge>}
        {subject && <LevelBadge level={subject.assessment?.level} />}
      </div>
      {detailsOf(listed) && <p className="caption wrap-anywhere">{detailsOf(listed)}</p>}
      {message && (
        <p className="text-xs text-destructive">
          Línea {listed.line}: {message}
        </p>
      )}
      {buyers.map((buyer) => (
        <p key={buyer.id} className="caption">
          Le compra <ClientLink {...buyer} />: {formatPesos(buyer.vat)} de IVA
        </p>
      ))}
    </li>
  );
}

/** `results` follow the list's order. */
export function ScreeningResults({ results, list }: { results: ScreenedRut[]; list: RutList }) {
  const adding = useAddSubjects();
  const rows = list.ruts.flatMap((listed, index): Screened[] =>
    results[index] ? [{ ...results[index], listed }] : [],
  );
  const addable = rows.filter(({ rut, subject }) => rut && !subject);
  const nameless = rows.filter((row) => row.listed.name && isNameless(row));
  const detailed = rows.filter(({ rut, subject, listed }) => rut && subject && detailsOf(listed));
  const warnings = adding.data?.results.flatMap(({ rut, warnings = [] }) =>
    warnings.map((text) => ({ line: null, message: `${formatRut(rut)}, ${text}` })),
  );
  const changes = [
    addable.length > 0 && `Agregar ${formatInteger(addable.length)} a la cartera`,
    nameless.length > 0 && `Completar ${formatCount(nameless.length, 'nombre')}`,
    detailed.length > 0 && `Actualizar responsable y contacto de ${formatInteger(detailed.length)}`,
  ].filter(Boolean);
  const invalidLines = new Set<number | null>(rows.flatMap(({ rut, listed }) => (rut ? [] : listed.line)));
  const otherProblems = list.problems.filter(({ line }) => !invalidLines.has(line));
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
      {otherProblems.length > 0 && (
        <Alert variant="warning">
          <ProblemList problems={otherProblems} most={20} />
        </Alert>
      )}
      <PagedList items={rows} pageSize={15}>
        {(row) => <Row key={`${row.listed.line} ${row.input}`} {...row} />}
      </PagedList>
      {list.notes.length > 0 && <p className="caption">{list.notes.join(' ')}</p>}
      {noList && <p className="caption">No sabemos si siguen con giro vigente: aún no se importa la nómina del SII.</p>}
      {warnings?.[0] && (
        <Alert variant="warning">
          Se guardó todo, salvo: <ProblemList problems={warnings} most={20} />
        </Alert>
      )}
      {changes.length > 0 && (
        <Button
          className="h-auto min-h-9 justify-self-end py-1.5 whitespace-normal"
          busy={adding.isPending}
          onClick={() =>
            adding.mutate([...new Set([...addable, ...nameless, ...detailed])].map(({ listed }) => listed))
          }
        >
          {changes.join(' · ')}
        </Button>
      )}
    </>
  );
}
