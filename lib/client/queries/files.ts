import type { HistoryFilters } from '../../contracts/pipeline.ts';
import type { Query } from '../../contracts/query.ts';
import { call, ignoreIfGone } from '../api.ts';
import { forgetCachedReplies } from '../query-client.ts';
import { toast } from '../stores/toasts.ts';
import { useAction } from '../use-action.ts';
import { useResource } from '../use-resource.ts';

export const useFileHistory = (page: number, size: number, filters: HistoryFilters) =>
  useResource(
    'listFiles',
    { query: { page, size, ...filters } },
    {
      saved: page === 1 && !Object.values(filters).some(Boolean),
      keepPrevious: true,
    },
  );

export const useDeleteFile = (onDeleted: () => void) =>
  useAction(({ queryId }: Query) => call('deleteFile', { params: { id: queryId } }).catch(ignoreIfGone), {
    onSuccess() {
      forgetCachedReplies();
      toast.success('Archivo eliminado.');
      onDeleted();
    },
  });

/** Sent as a file, so that it is listed and deleted as one. The form shows a failure, and keeps the text. */
export const usePasteGiros = (subjectId: string, onStored: () => void) =>
  useAction(
    (text: string) => {
      const form = new FormData();
      form.set('riskSubjectId', subjectId);
      form.set('file', new Blob([text]), 'Giros pegados');
      return call('uploadFile', { body: form });
    },
    {
      describeFailure: null,
      onSuccess({ files: [file], problems: [problem] }) {
        if (problem) toast.warning(`Los giros quedaron incompletos. Línea ${problem.line}: ${problem.message}`);
        else if (file) toast.success(file.message);
        onStored();
      },
    },
  );
