import { useLayoutEffect, useState } from 'react';
import { Loaded } from '@/components/common/loaded';
import { PageHeader } from '@/components/common/page-header';
import { Section } from '@/components/common/section';
import { NativeSelect } from '@/components/ui/input';
import { Pagination } from '@/components/ui/pagination';
import { useFileHistory } from '@/lib/client/queries/files';
import { HISTORY_PAGE_SIZE, usePipelineList } from '@/lib/client/queries/pipelines';
import { receiveList, usePipelines } from '@/lib/client/stores/pipelines';
import { FileList } from './file-list';
import { RunList } from './run-list';

const PAGE_SIZES = [HISTORY_PAGE_SIZE, 15, 50];

function Runs({ pageSize }: { pageSize: number }) {
  const [page, setPage] = useState(1);
  const runs = usePipelineList(page, pageSize);
  const list = usePipelines((state) => state.list);
  const fetched = runs.data?.data;
  useLayoutEffect(() => fetched && receiveList(fetched), [fetched]);
  return (
    <Section title="Evaluaciones" flush>
      <Loaded resource={runs} what="las evaluaciones" inset>
        {({ total }) => (
          <>
            <RunList runs={list.slice(0, pageSize)} withSubject />
            <Pagination page={page} pageSize={pageSize} total={total} onPageChange={setPage} />
          </>
        )}
      </Loaded>
    </Section>
  );
}

function Files({ pageSize }: { pageSize: number }) {
  const [page, setPage] = useState(1);
  return (
    <Section title="Archivos" flush>
      <Loaded resource={useFileHistory(page, pageSize)} what="los archivos" inset>
        {({ queriesHistory, total }) => (
          <>
            <FileList files={queriesHistory} withSubject />
            <Pagination page={page} pageSize={pageSize} total={total} onPageChange={setPage} />
          </>
        )}
      </Loaded>
    </Section>
  );
}

export default function HistoryScreen() {
  const [pageSize, setPageSize] = useState(HISTORY_PAGE_SIZE);
  return (
    <>
      <PageHeader title="Historial">
        <NativeSelect
          aria-label="Filas por página"
          className="h-8 w-auto text-[13px]"
          value={pageSize}
          onChange={({ target }) => setPageSize(Number(target.value))}
        >
          {PAGE_SIZES.map((size) => (
            <option key={size} value={size}>
              {size} por página
            </option>
          ))}
        </NativeSelect>
      </PageHeader>
      <div key={pageSize} className="grid grid-cols-1 items-start gap-3 sm:gap-4 md:grid-cols-2">
        <Runs pageSize={pageSize} />
        <Files pageSize={pageSize} />
      </div>
    </>
  );
}
