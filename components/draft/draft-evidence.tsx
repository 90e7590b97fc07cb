import { useState } from 'react';
import { EvidenceItems } from '@/components/assessment/evidence-list';
import { Loaded } from '@/components/common/loaded';
import { Pagination } from '@/components/ui/pagination';
import { type DraftAddress, useDraftEvidence } from '@/lib/client/queries/drafts';

/** The documents of a line, by its code, or of a remark, by its key. */
export function DraftEvidence({ address, of }: { address: DraftAddress; of: string }) {
  const [page, setPage] = useState(1);
  return (
    <div className="rounded-md border bg-card text-[13px]">
      <Loaded resource={useDraftEvidence(address, of, page)} what="los documentos" inset>
        {({ data, total, limit }) => (
          <>
            <EvidenceItems items={data} />
            <Pagination page={page} pageSize={limit} total={total} onPageChange={setPage} />
          </>
        )}
      </Loaded>
    </div>
  );
}
