import { faChevronDown } from '@fortawesome/free-solid-svg-icons';
import { useEffect, useEffectEvent, useId, useState } from 'react';
import { useLocation, useMatch, useNavigate } from 'react-router';
import { Loaded } from '@/components/common/loaded';
import { Card } from '@/components/ui/card';
import { cn } from '@/components/ui/class-names';
import { Icon } from '@/components/ui/icon';
import { Pagination } from '@/components/ui/pagination';
import type { ExtensionHost, SiiPage } from '@/lib/client/host';
import { PAGE_RUTS_PATH, PATHS } from '@/lib/client/paths';
import { useStartPipeline } from '@/lib/client/queries/pipelines';
import { openDialog } from '@/lib/client/stores/dialogs';
import { useResource } from '@/lib/client/use-resource';
import { formatCount } from '@/lib/domain/pesos';
import { formatRut } from '@/lib/domain/rut';
import { PageActions } from './page-actions';
import type { RutEntry } from './rut-entry';
import { type RowActions, RutRow } from './rut-row';
import { clientOf, useFollowsTab, useScreenedEntries, useSiiPage } from './use-page-ruts';

const PAGE_SIZE = 50;

function useRowActions(): RowActions {
  const navigate = useNavigate();
  const start = useStartPipeline();
  return {
    open: (subjectId) => void navigate(PATHS.quickView(subjectId)),
    add: ({ rut, name }) => openDialog({ name: 'add-subject', seen: { rut, name } }),
    evaluate: (riskSubjectId) => start.mutate({ riskSubjectId }),
  };
}

function RutList({ ruts, isF29Form, about }: SiiPage & { about: RutEntry | undefined }) {
  const [page, setPage] = useState(1);
  const { entries, screening } = useScreenedEntries(ruts.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE));
  const actions = useRowActions();
  return (
    <div className="border-t">
      {screening.isError && <Loaded resource={screening} what="el estado de estos RUT" inset />}
      <ul key={page} className="max-h-52 divide-y overflow-y-auto overscroll-contain">
        {entries.map((entry) => (
          <RutRow
            key={entry.rut}
            entry={entry}
            actions={actions}
            isDefault={entry.rut === about?.rut}
            offersDraft={isF29Form}
          />
        ))}
      </ul>
      <Pagination page={page} pageSize={PAGE_SIZE} total={ruts.length} onPageChange={setPage} />
    </div>
  );
}

/** Opens the tab's client each time that it changes, unless a dialog has the analyst's attention. */
function useFollowing(clientId: string | undefined, openId: string | undefined): void {
  const navigate = useNavigate();
  const follow = useEffectEvent((id: string) => {
    if (id !== openId && !document.querySelector('[role=dialog]')) void navigate(PATHS.quickView(id));
  });
  useEffect(() => {
    if (clientId) follow(clientId);
  }, [clientId]);
}

/** "En esta página": the SII's page beside the panel. Its RUTs do not reach the server once the analyst folds it. */
export function PageRuts({ extension }: { extension: ExtensionHost }) {
  const siiPage = useSiiPage(extension);
  const location = useLocation();
  const openId = useMatch({ path: PATHS.quickView(':id'), end: false })?.params.id;
  const follows = useFollowsTab(({ on }) => on);
  const [chosen, setUnfolded] = useState<boolean>();
  const titleId = useId();
  useEffect(() => {
    if (location.pathname + location.search === PAGE_RUTS_PATH) setUnfolded(true);
  }, [location]);

  const ruts = siiPage?.ruts ?? [];
  const { entries } = useScreenedEntries(chosen === false && !follows ? [] : ruts.slice(0, PAGE_SIZE));
  const about = clientOf(entries);
  const actions = useRowActions();
  const open = useResource('getSubject', openId ? { params: { id: openId } } : null, { saved: true }).data;
  useFollowing(follows ? about?.subject?.id : undefined, openId);

  if (!siiPage) return null;
  // A client's own page needs the height.
  const unfolded = (chosen ?? !openId) && ruts.length > 0;
  // The page may name nobody, or first whoever signed in.
  const mayBeOpenOne = openId && open && (ruts.length === 0 || ruts.slice(0, 2).some(({ rut }) => rut === open.rut));
  const client = about?.subject
    ? { id: about.subject.id, rut: about.rut, name: about.name ?? formatRut(about.rut) }
    : mayBeOpenOne && open;
  return (
    <Card aria-labelledby={titleId} className="overflow-hidden">
      <div className="flex h-9 items-center text-[13px]">
        <h2 className="min-w-0 flex-1">
          <button
            type="button"
            aria-expanded={unfolded}
            disabled={ruts.length === 0}
            className="flex h-9 w-full items-center gap-1.5 rounded-lg pl-3 whitespace-nowrap -outline-offset-2 disabled:cursor-default"
            onClick={() => setUnfolded(!unfolded)}
          >
            <span id={titleId} className="font-semibold">
              En esta página
            </span>{' '}
            <span className="caption figure truncate">
              {ruts.length > 0 ? formatCount(ruts.length, 'RUT', 'RUT') : 'Ningún RUT'}
            </span>
            {ruts.length > 0 && (
              <Icon icon={faChevronDown} className={cn('size-3 text-muted-foreground', unfolded && 'rotate-180')} />
            )}
          </button>
        </h2>
        <label className="caption flex h-9 items-center gap-1.5 pr-3 pl-1">
          <input
            type="checkbox"
            className="size-3.5 accent-primary"
            checked={follows}
            onChange={({ target }) => useFollowsTab.setState({ on: target.checked })}
          />
          Seguir la pestaña
        </label>
      </div>
      {unfolded && <RutList {...siiPage} about={about} />}
      {!unfolded && about && about.subject?.id !== openId && (
        <ul className="border-t">
          <RutRow entry={about} actions={actions} isDefault />
        </ul>
      )}
      {client && (
        <PageActions key={`${siiPage.tabId} ${client.id}`} extension={extension} page={siiPage} client={client} />
      )}
    </Card>
  );
}
