import { faChevronDown } from '@fortawesome/free-solid-svg-icons';
import { useEffect, useId, useState } from 'react';
import { useLocation, useNavigate } from 'react-router';
import { Loaded } from '@/components/common/loaded';
import { Card } from '@/components/ui/card';
import { cn } from '@/components/ui/class-names';
import { Icon } from '@/components/ui/icon';
import { Pagination } from '@/components/ui/pagination';
import type { ExtensionHost, SiiPage } from '@/lib/client/host';
import { PAGE_RUTS_PATH, PATHS } from '@/lib/client/paths';
import { useStartPipeline } from '@/lib/client/queries/pipelines';
import { openDialog } from '@/lib/client/stores/dialogs';
import { formatCount } from '@/lib/domain/pesos';
import { type RowActions, RutRow } from './rut-row';
import { useScreenedEntries, useSiiPage } from './use-page-ruts';

const PAGE_SIZE = 50;

function RutList({ ruts, isF29Form }: SiiPage) {
  const [page, setPage] = useState(1);
  const { entries, screening } = useScreenedEntries(ruts.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE));
  const navigate = useNavigate();
  const start = useStartPipeline();
  const actions: RowActions = {
    open: (subjectId) => void navigate(PATHS.quickView(subjectId)),
    add: ({ rut, name }) => openDialog({ name: 'add-subject', seen: { rut, name } }),
    evaluate: (riskSubjectId) => start.mutate({ riskSubjectId }),
  };
  return (
    <div className="border-t">
      {screening.isError && (
        <Loaded resource={screening} what="el estado de estos RUT" inset>
          {() => null}
        </Loaded>
      )}
      <ul key={page} className="max-h-52 divide-y overflow-y-auto overscroll-contain">
        {entries.map((entry) => (
          <RutRow key={entry.rut} entry={entry} actions={actions} offersDraft={isF29Form} />
        ))}
      </ul>
      <Pagination page={page} pageSize={PAGE_SIZE} total={ruts.length} onPageChange={setPage} />
    </div>
  );
}

/** "En esta página": the RUTs of the SII's page beside the panel. They reach the server only while it is unfolded. */
export function PageRuts({ extension }: { extension: ExtensionHost }) {
  const siiPage = useSiiPage(extension);
  const location = useLocation();
  const [unfolded, setUnfolded] = useState(true);
  const titleId = useId();
  useEffect(() => {
    if (location.pathname + location.search === PAGE_RUTS_PATH) setUnfolded(true);
  }, [location]);

  if (!siiPage) return null;
  const { ruts } = siiPage;
  return (
    <Card aria-labelledby={titleId} className="overflow-hidden">
      <h2>
        <button
          type="button"
          aria-expanded={unfolded && ruts.length > 0}
          disabled={ruts.length === 0}
          className="flex h-9 w-full items-center gap-2 rounded-lg px-3 text-[13px] -outline-offset-2 disabled:cursor-default"
          onClick={() => setUnfolded(!unfolded)}
        >
          <span id={titleId} className="font-semibold">
            En esta página
          </span>{' '}
          <span className="caption figure">
            {ruts.length > 0 ? formatCount(ruts.length, 'RUT', 'RUT') : 'Ningún RUT'}
          </span>
          {ruts.length > 0 && (
            <Icon
              icon={faChevronDown}
              className={cn('ml-auto size-3 text-muted-foreground', unfolded && 'rotate-180')}
            />
          )}
        </button>
      </h2>
      {unfolded && ruts.length > 0 && <RutList {...siiPage} />}
    </Card>
  );
}
