import { useLayoutEffect } from 'react';
import { useSearchParams } from 'react-router';
import { changeView, showOnly, usePortfolioView } from '@/lib/client/stores/portfolio-view';
import { RISK_LEVELS } from '@/lib/domain/risk-level';
import { ORIGIN_LABELS, VIEW_LABELS } from './portfolio-labels';

const keyOf = <Key extends string>(labels: Record<Key, string>, text: string | null) =>
  (Object.keys(labels) as Key[]).find((key) => key === text) ?? '';

/** A link such as `?view=failed` replaces the kept filters, so that the list is exactly what its number counted. */
export function useLinkedFilters(): void {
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
