import type { HistoryFilters } from '../../contracts/pipeline.ts';
import type { Query, QueryDetails, QueryHistory, SubjectQueries } from '../../contracts/query.ts';
import { api, withQuery } from '../api.ts';
import { forgetCachedReplies } from '../query-client.ts';
import { toast } from '../stores/toasts.ts';
import { useAction } from '../use-action.ts';
import { useResource } from '../use-resource.ts';

export const useFileHistory = (page: number, size: number, filters: HistoryFilters) =>
  useResource<QueryHistory>(withQuery('/api/query/list', { page, size, ...filters }), {
    saved: page === 1 && !Object.values(filters).some(Boolean),
    keepPrevious: true,
  });

export const useSubjectFiles = (id: string, page: number, size: number) =>
  useResource<SubjectQueries>(withQuery('/api/query/risk-subject', { id, page, size }), { keepPrevious: true });

export const useFileDetails = (queryId: string) =>
  useResource<QueryDetails>(withQuery('/api/query/details', { queryId, abridged: true }));

export const useDeleteFile = (onDeleted: () => void) =>
  useAction(({ queryId }: Query) => api.delete(`/api/query/${queryId}`), {
    reevaluates: ({ riskSubjectId }) => [riskSubjectId],
    onSuccess() {
      forgetCachedReplies();
      toast.success('Archivo eliminado.');
      onDeleted();
    },
  });
