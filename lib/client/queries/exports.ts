import { useMutation } from '@tanstack/react-query';
import type { PortfolioExportRequest } from '../../contracts/pipeline.ts';
import { call } from '../api.ts';
import { failureMessage } from '../api-error.ts';
import type { PortfolioView } from '../stores/portfolio-view.ts';
import { toast } from '../stores/toasts.ts';
import { onThoseLeft, subjectsOfView } from './subjects.ts';

const DOWNLOAD_START_MS = 60_000;

export function saveFile(file: File): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_START_MS);
}

export function useExport<Input>(download: (input: Input) => Promise<File>) {
  const exporting = useMutation({
    mutationFn: async (input: Input) => saveFile(await download(input)),
    onError(error, input): void {
      toast.error(`No pudimos exportar. ${failureMessage(error)}`, {
        label: 'Reintentar',
        onClick: () => exporting.mutate(input),
      });
    },
  });
  return exporting;
}

/** Of the chosen taxpayers, of those that a view's filters leave, or else of all. */
export async function downloadPortfolio({
  format,
  riskSubjectIds,
  view,
}: PortfolioExportRequest & { view?: PortfolioView }) {
  const ids = view ? (await subjectsOfView(view)).map(({ id }) => id) : riskSubjectIds;
  return onThoseLeft(ids, (left) => call('exportPortfolio', { body: { format, riskSubjectIds: left } }));
}
