import { useMutation } from '@tanstack/react-query';
import type { PortfolioExportRequest } from '../../contracts/exports.ts';
import { api } from '../api.ts';
import { failureMessage } from '../api-error.ts';
import { today } from '../server-clock.ts';
import { toast } from '../stores/toasts.ts';

const DOWNLOAD_START_MS = 60_000;

function saveFile(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_START_MS);
}

export function useExport<Input>(describe: (input: Input) => { name: string; path: string; body?: object }) {
  const exporting = useMutation({
    async mutationFn(input: Input) {
      const { name, path, body } = describe(input);
      saveFile(name, await api.file(path, body));
    },
    onError(error, input): void {
      toast.error(`No pudimos exportar. ${failureMessage(error)}`, {
        label: 'Reintentar',
        onClick: () => exporting.mutate(input),
      });
    },
  });
  return exporting;
}

export const useExportPdf = () =>
  useExport((id: string) => ({ name: `${id}.pdf`, path: `/api/pipelines/export/${id}` }));

export const useExportFindings = () =>
  useExport((id: string) => ({ name: `${id}.xlsx`, path: `/api/pipelines/export/${id}/xlsx` }));

export const useExportPortfolio = () =>
  useExport((body: PortfolioExportRequest) => ({
    name: `cartera-${today()}.${body.format}`,
    path: '/api/exports/portfolio',
    body,
  }));
