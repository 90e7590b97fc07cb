import { call } from '../api.ts';
import { toast } from '../stores/toasts.ts';
import { useAction } from '../use-action.ts';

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
