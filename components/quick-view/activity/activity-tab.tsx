import { useState } from 'react';
import { Loaded } from '@/components/common/loaded';
import { Section } from '@/components/common/section';
import { FileList } from '@/components/history/file-list';
import { RunList } from '@/components/history/run-list';
import { Pagination } from '@/components/ui/pagination';
import { useSubjectFiles } from '@/lib/client/queries/files';
import { HISTORY_PAGE_SIZE, usePipelineList } from '@/lib/client/queries/pipelines';

export function ActivityTab({ subjectId }: { subjectId: string }) {
  const [runPage, setRunPage] = useState(1);
  const [filePage, setFilePage] = useState(1);
  const runs = usePipelineList(runPage, HISTORY_PAGE_SIZE, subjectId);
  const files = useSubjectFiles(subjectId, filePage, HISTORY_PAGE_SIZE);
  return (
    <div className="grid grid-cols-1 items-start gap-3 sm:gap-4 md:grid-cols-2">
      <Section title="Evaluaciones" flush>
        <Loaded resource={runs} what="sus evaluaciones" inset>
          {({ data, total }) => (
            <>
              <RunList runs={data} />
              <Pagination page={runPage} pageSize={HISTORY_PAGE_SIZE} total={total} onPageChange={setRunPage} />
            </>
          )}
        </Loaded>
      </Section>
      <Section title="Archivos" flush>
        <Loaded resource={files} what="sus archivos" inset>
          {({ queries, total }) => (
            <>
              <FileList files={queries} />
              <Pagination page={filePage} pageSize={HISTORY_PAGE_SIZE} total={total} onPageChange={setFilePage} />
            </>
          )}
        </Loaded>
      </Section>
    </div>
  );
}
