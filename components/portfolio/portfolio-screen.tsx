import { faMagnifyingGlass, faUsers } from '@fortawesome/free-solid-svg-icons';
import { lazy, useLayoutEffect, useState } from 'react';
import { useSearchParams } from 'react-router';
import { EmptyState } from '@/components/common/empty-state';
import { Loaded } from '@/components/common/loaded';
import { OnDemand } from '@/components/common/on-demand';
import { PageHeader } from '@/components/common/page-header';
import { LoadSamplesButton, SampleBanner } from '@/components/samples/samples';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Pagination } from '@/components/ui/pagination';
import { type SubjectName, useSubjectList } from '@/lib/client/queries/subjects';
import { changeView, countFilters, showOnly, usePortfolioView } from '@/lib/client/stores/portfolio-view';
import { useResource } from '@/lib/client/use-resource';
import { formatCount } from '@/lib/domain/pesos';
import { RISK_LEVELS } from '@/lib/domain/risk-level';
import { VIEW_LABELS } from '@/lib/domain/subject-views';
import { PortfolioActions } from './portfolio-actions';
import { ORIGIN_LABELS } from './portfolio-labels';
import { SearchBar } from './search-bar';
import { SelectionBar } from './selection-bar';
import { SubjectTable } from './subject-table';
import { useSelection } from './use-selection';

const keyOf = <Key extends string>(labels: Record<Key, string>, text: string | null) =>
  (Object.keys(labels) as Key[]).find((key) => key === text) ?? '';

/** A link such as `?view=failed` replaces the kept filters, so that the list is exactly what its number counted. */
function useLinkedFilters(): void {
  const [params, setParams] = useSearchParams();
  useLayoutEffect(() => {
    if (!['view', 'level', 'sample'].some((name) => params.has(name))) return;
    const view = keyOf(VIEW_LABELS, params.get('view'));
    showOnly({
      view,
      owner: usePortfolioView.getState().filters.owner,
      levels: RISK_LEVELS.filter((level) => level === params.get('level')),
      sample: keyOf(ORIGIN_LABELS, params.get('sample')),
    });
    if (view === 'with-exposure') changeView({ sortBy: 'exposure', order: 'desc' });
    setParams({}, { replace: true });
  }, [params, setParams]);
}

const DeleteSubjectsDialog = lazy(() => import('./delete-subjects-dialog'));

const turnTo = (page: number) => changeView({ page });

function NoSubjects({ filtered }: { filtered: boolean }) {
  if (!filtered)
    return (
      <EmptyState icon={faUsers} title="Tu cartera está vacía" action={<LoadSamplesButton />}>
        Agrega un cliente, o arrastra aquí sus archivos del SII. Para conocer Sereno, prueba con datos inventados.
      </EmptyState>
    );
  return (
    <EmptyState
      icon={faMagnifyingGlass}
      title="Nadie coincide con la búsqueda"
      action={
        <Button variant="outline" onClick={() => showOnly()}>
          Ver toda la cartera
        </Button>
      }
    />
  );
}

export function PortfolioScreen() {
  useLinkedFilters();
  const view = usePortfolioView();
  const list = useSubjectList(view);
  const samples = useResource('countSamples', {}, { saved: true }).data?.subjects ?? 0;
  const selection = useSelection();
  const [deletion, setDeletion] = useState<SubjectName[] | null>(null);
  const filtered = view.searchString.trim() !== '' || countFilters(view.filters) > 0;
  const total = list.data?.totalRiskSubjects;

  return (
    <>
      <PageHeader title="Contribuyentes">
        <PortfolioActions total={total} filtered={filtered} />
      </PageHeader>
      {samples > 0 && (
        <SampleBanner>
          Tu cartera incluye {formatCount(samples, 'ejemplo inventado', 'ejemplos inventados')}.
        </SampleBanner>
      )}
      <Card>
        <SearchBar
          count={total ? formatCount(total, filtered ? 'resultado' : 'cliente') : ''}
          list={list.data}
          hasSamples={samples > 0}
        />
        <Loaded resource={list} what="la cartera" inset>
          {({ riskSubjects }) =>
            total === 0 ? (
              <NoSubjects filtered={filtered} />
            ) : (
              <SubjectTable
                subjects={riskSubjects}
                stale={list.isPlaceholderData}
                selection={selection}
                onDelete={(subject) => setDeletion([subject])}
              />
            )
          }
        </Loaded>
        <Pagination page={view.page} pageSize={view.limit} total={total} onPageChange={turnTo} />
      </Card>
      {selection.subjects.length > 0 && (
        <SelectionBar selection={selection} list={list.data} onDelete={() => setDeletion(selection.subjects)} />
      )}
      <OnDemand value={deletion}>
        {(subjects) => <DeleteSubjectsDialog subjects={subjects} onClose={() => setDeletion(null)} />}
      </OnDemand>
    </>
  );
}
