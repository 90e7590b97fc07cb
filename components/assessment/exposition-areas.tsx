import { type ReactNode, useState } from 'react';
import { OutcomeBadge } from '@/components/common/badges';
import { Loaded } from '@/components/common/loaded';
import { Pesos } from '@/components/common/pesos';
import { Card } from '@/components/ui/card';
import { Pagination } from '@/components/ui/pagination';
import { FINDINGS_PAGE_SIZE, useFindingsPage } from '@/lib/client/queries/pipelines';
import { useNoteDrafts } from '@/lib/client/stores/note-drafts';
import type { ExpositionArea, Finding } from '@/lib/contracts/finding';
import { formatInteger } from '@/lib/domain/pesos';
import { FindingItem } from './finding-item';

const SHOWN_AT_FIRST = 8;

interface ExpositionAreasProps {
  areas: ExpositionArea[];
  /** The run that has the rest of the evidence. A file's areas belong to none. */
  pipelineId?: string;
  /** The finding that starts unfolded. */
  openId?: string;
  /** What the analyst can do about a finding. */
  actions?(finding: Finding): ReactNode;
  /** Shown even while the finding is folded. */
  badge?(finding: Finding): ReactNode;
}

interface PagedFindingsProps {
  pipelineId: string;
  area: ExpositionArea['area'];
  children(finding: Finding): ReactNode;
}

function PagedFindings({ pipelineId, area, children }: PagedFindingsProps) {
  const [page, setPage] = useState(1);
  return (
    <Loaded resource={useFindingsPage(pipelineId, area, page)} what="los hallazgos" inset>
      {({ data, total }) => (
        <>
          {data.map(children)}
          <Pagination page={page} pageSize={FINDINGS_PAGE_SIZE} total={total} onPageChange={setPage} />
        </>
      )}
    </Loaded>
  );
}

function FlaggedArea({ area, openId, ...shared }: Omit<ExpositionAreasProps, 'areas'> & { area: ExpositionArea }) {
  const [showingAll, setShowingAll] = useState(false);
  const [drafts] = useState(useNoteDrafts.getState);
  const startsOpen = (id: string) => id === openId || drafts[id] !== undefined;
  const shown = area.findings.filter(({ id }, index) => showingAll || index < SHOWN_AT_FIRST || startsOpen(id));
  const { findingCount = area.findings.length } = area;
  const pagedRun = showingAll && findingCount > area.findings.length && shared.pipelineId;
  const hidden = pagedRun ? 0 : findingCount - shown.length;
  const draw = (finding: Finding) => (
    <FindingItem
      key={`${finding.id}/${finding.id === openId}`}
      finding={finding}
      defaultOpen={startsOpen(finding.id)}
      {...shared}
    />
  );
  return (
    <Card>
      <div className="flex flex-wrap items-baseline justify-between gap-x-4 px-3 py-2.5 sm:px-4">
        <h3 className="font-semibold">{area.title}</h3>
        <p className="caption flex flex-wrap gap-x-3">
          {area.amount > 0 && (
            <span>
              <Pesos value={area.amount} className="font-semibold text-foreground" /> determinado
            </span>
          )}
          {area.contingentAmount > 0 && (
            <span>
              <Pesos value={area.contingentAmount} className="font-semibold text-foreground" /> contingente
            </span>
          )}
        </p>
      </div>
      {pagedRun ? (
        <PagedFindings pipelineId={pagedRun} area={area.area}>
          {draw}
        </PagedFindings>
      ) : (
        shown.map(draw)
      )}
      {hidden > 0 && (
        <p className="border-t px-3 py-2 text-[13px] sm:px-4">
          {showingAll ? (
            `Hay ${formatInteger(hidden)} más en la evaluación del contribuyente.`
          ) : (
            <button type="button" className="link" onClick={() => setShowingAll(true)}>
              Ver {formatInteger(hidden)} más
            </button>
          )}
        </p>
      )}
    </Card>
  );
}

/** The areas with findings, largest pesos first, and then how the others ended. */
export function ExpositionAreas({ areas, ...shared }: ExpositionAreasProps) {
  const flagged = areas
    .filter(({ findings }) => findings.length > 0)
    .sort((a, b) => b.amount - a.amount || b.contingentAmount - a.contingentAmount);
  const quiet = areas.filter(({ findings }) => findings.length === 0);
  return (
    <div className="grid grid-cols-1 gap-3">
      {flagged.map((area) => (
        <FlaggedArea key={area.area} area={area} {...shared} />
      ))}
      {quiet.length > 0 && (
        <Card>
          <ul className="divide-y">
            {quiet.map(({ area, title, outcome }) => (
              <li key={area} className="flex items-center justify-between gap-3 px-3 py-2 text-[13px] sm:px-4">
                {title} <OutcomeBadge outcome={outcome} />
              </li>
            ))}
          </ul>
        </Card>
      )}
    </div>
  );
}
