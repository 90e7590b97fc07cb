import { type ReactNode, useState } from 'react';
import { OutcomeBadge } from '@/components/common/badges';
import { Loaded } from '@/components/common/loaded';
import { Pesos } from '@/components/common/pesos';
import { Card } from '@/components/ui/card';
import { Collapsible, wasLeftOpen } from '@/components/ui/collapsible';
import { Pagination } from '@/components/ui/pagination';
import { useNoteDrafts } from '@/lib/client/stores/note-drafts';
import { useResource } from '@/lib/client/use-resource';
import type { ExpositionArea, Finding } from '@/lib/contracts/finding';
import { formatCount, formatInteger } from '@/lib/domain/pesos';
import { FindingItem, type FindingItemProps } from './finding-item';

const SHOWN_AT_FIRST = 8;
const FINDINGS_PAGE_SIZE = 20;

interface ExpositionAreasProps extends Pick<FindingItemProps, 'pipelineId' | 'actions' | 'badge'> {
  areas: ExpositionArea[];
  /** The finding that starts unfolded. */
  openId?: string;
}

interface PagedFindingsProps {
  pipelineId: string;
  area: ExpositionArea['area'];
  children(finding: Finding): ReactNode;
}

function PagedFindings({ pipelineId, area, children }: PagedFindingsProps) {
  const [page, setPage] = useState(1);
  const input = { params: { id: pipelineId }, query: { area, page, limit: FINDINGS_PAGE_SIZE } };
  const findings = useResource('listFindings', input, { immutable: true, keepPrevious: true });
  return (
    <Loaded resource={findings} what="los hallazgos" inset>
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
  const shown = area.findings.filter(
    ({ id }, index) => showingAll || index < SHOWN_AT_FIRST || startsOpen(id) || wasLeftOpen(id),
  );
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

const carriesNoPesos = ({ class: findingClass, amount }: Finding) => findingClass === 'signal' && amount === 0;

/** The areas with findings, largest pesos first, and then the signals that carry none, folded. */
export function FlaggedAreas({ areas, openId, ...shared }: ExpositionAreasProps) {
  // An abridged area stays whole, since its pages are the only way to the rest.
  const foldedIn = ({ findings, findingCount = 0 }: ExpositionArea) =>
    findingCount > findings.length ? [] : findings.filter(carriesNoPesos);
  const folded = areas.flatMap(foldedIn);
  const flagged = areas
    .map((area) => {
      const findings = area.findings.filter((finding) => !folded.includes(finding));
      return findings.length < area.findings.length ? { ...area, findings, findingCount: findings.length } : area;
    })
    .filter(({ findings }) => findings.length > 0)
    .sort((a, b) => b.amount - a.amount || b.contingentAmount - a.contingentAmount);
  const linked = folded.some(({ id }) => id === openId);
  return (
    <>
      {flagged.map((area) => (
        <FlaggedArea key={area.area} area={area} openId={openId} {...shared} />
      ))}
      {folded.length > 0 && (
        <Card>
          <Collapsible
            key={String(linked)}
            summary={`${formatCount(folded.length, 'señal', 'señales')} sin monto`}
            defaultOpen={linked}
            remembered={shared.actions && `signals ${folded[0]?.id}`}
            summaryClassName="px-3 py-2.5 -outline-offset-2 sm:px-4"
          >
            {folded.map((finding) => (
              <FindingItem key={finding.id} finding={finding} defaultOpen={finding.id === openId} {...shared} />
            ))}
          </Collapsible>
        </Card>
      )}
    </>
  );
}

/** The findings, and then how the areas that have none ended. */
export function ExpositionAreas(props: ExpositionAreasProps) {
  const quiet = props.areas.filter(({ findings }) => findings.length === 0);
  return (
    <div className="grid grid-cols-1 gap-3">
      <FlaggedAreas {...props} />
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
