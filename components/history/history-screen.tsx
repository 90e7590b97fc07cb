import { useLayoutEffect } from 'react';
import { Loaded } from '@/components/common/loaded';
import { PageHeader } from '@/components/common/page-header';
import { Section } from '@/components/common/section';
import { NativeSelect } from '@/components/ui/input';
import { Pagination } from '@/components/ui/pagination';
import { usePipelineList } from '@/lib/client/queries/pipelines';
import { receiveList, usePipelines } from '@/lib/client/stores/pipelines';
import { useResource } from '@/lib/client/use-resource';
import { FileList } from './file-list';
import { HistoryFilters, type HistoryView, PAGE_SIZES, useHistoryView } from './history-filters';
import { RunList } from './run-list';

function Runs({ runPage: page, pageSize, filters, filtered, change }: HistoryView) {
  const runs = usePipelineList(page, pageSize, undefined, filters);
  const list = usePipelines((state) => state.list);
  const fetched = runs.data?.data;
  useLayoutEffect(() => fetched && receiveList(fetched), [fetched]);
  return (
    <Section title="Evaluaciones" flush>
      <Loaded resource={runs} what="las evaluaciones" inset>
        {() => <RunList runs={list.slice(0, pageSize)} withSubject filtered={filtered} />}
      </Loaded>
      <Pagination
        page={page}
        pageSize={pageSize}
        total={runs.data?.total}
        onPageChange={(evaluaciones) => change({ evaluaciones })}
      />
    </Section>
  );
}

function Files({ filePage: page, pageSize, filters, filtered, change }: HistoryView) {
  const query = { page, size: pageSize, ...filters };
  const files = useResource('listFiles', { query }, { saved: page === 1 && !filtered, keepPrevious: true });
  return (
    <Section title="Archivos" flush>
      <Loaded resource={files} what="los archivos" inset>
        {({ queriesHistory }) => <FileList files={queriesHistory} withSubject filtered={filtered} />}
      </Loaded>
      <Pagination
        page={page}
        pageSize={pageSize}
        total={files.data?.total}
        onPageChange={(archivos) => change({ archivos })}
      />
    </Section>
  );
}

export default function HistoryScreen() {
  const view = useHistoryView();
  return (
    <>
      <PageHeader title="Historial">
        <NativeSelect
          aria-label="Filas por página"
          className="h-8 w-auto text-[13px]"
          value={view.pageSize}
          onChange={({ target }) => view.narrow({ filas: target.value })}
          labels={Object.fromEntries(PAGE_SIZES.map((size) => [size, `${size} por página`]))}
        />
      </PageHeader>
      <HistoryFilters {...view} />
      <div className="grid grid-cols-1 items-start gap-3 sm:gap-4 md:grid-cols-2">
        <Runs {...view} />
        <Files {...view} />
      </div>
    </>
  );
}
