import { useState } from 'react';
import { Loaded } from '@/components/common/loaded';
import { Pagination } from '@/components/ui/pagination';
import { EVIDENCE_PAGE_SIZE } from '@/lib/client/queries/pipelines';
import { useResource } from '@/lib/client/use-resource';
import type { Evidence, Finding } from '@/lib/contracts/finding';
import { formatPeriodShort } from '@/lib/domain/period';
import { formatInteger } from '@/lib/domain/pesos';
import { describeEvidence } from '@/lib/views/findings';

export function EvidenceItems({ items }: { items: Evidence[] }) {
  const unique = new Map(items.map((item) => [JSON.stringify(item), item]));
  return (
    <ul className="divide-y leading-snug">
      {[...unique].map(([key, item]) => {
        const { title, figure, details, amounts } = describeEvidence(item);
        const place = [item.period && formatPeriodShort(item.period), item.file, item.line && `línea ${item.line}`];
        return (
          <li key={key} className="grid grid-cols-[1fr_auto] gap-x-3 gap-y-0.5 px-3 py-2">
            <p className="min-w-0 font-medium">{title}</p>
            <p className="figure font-medium">{figure}</p>
            {[...details, amounts].filter(Boolean).map((detail) => (
              <p key={detail} className="col-span-2 text-xs wrap-anywhere">
                {detail}
              </p>
            ))}
            <p className="caption col-span-2 wrap-anywhere">{place.filter(Boolean).join(' · ')}</p>
          </li>
        );
      })}
    </ul>
  );
}

/** The first page comes with the finding, unless its run was abridged; the others are fetched. */
export function EvidenceList({ finding, pipelineId }: { finding: Finding; pipelineId?: string }) {
  const [page, setPage] = useState(1);
  const inHand = page === 1 && finding.evidence.length > 0;
  const input = { params: { id: pipelineId ?? '', findingId: finding.id }, query: { page, limit: EVIDENCE_PAGE_SIZE } };
  const later = useResource('listEvidence', pipelineId && !inHand ? input : null, {
    immutable: true,
    keepPrevious: true,
  });
  const unseen = finding.evidenceCount - finding.evidence.length;
  return (
    <div className="mt-1 rounded-md border">
      {inHand ? (
        <EvidenceItems items={finding.evidence} />
      ) : (
        <Loaded resource={later} what="la evidencia" inset>
          {({ data }) => <EvidenceItems items={data} />}
        </Loaded>
      )}
      {pipelineId ? (
        <Pagination page={page} pageSize={EVIDENCE_PAGE_SIZE} total={finding.evidenceCount} onPageChange={setPage} />
      ) : (
        unseen > 0 && (
          <p className="caption border-t px-3 py-2">
            Hay {formatInteger(unseen)} más en la evaluación del contribuyente.
          </p>
        )
      )}
    </div>
  );
}
