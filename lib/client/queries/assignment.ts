import { call } from '../api.ts';
import type { BodyOf } from '../request.ts';
import { toast } from '../stores/toasts.ts';
import { useAction } from '../use-action.ts';
import { useMembers } from './settings.ts';

export const NO_OWNER = 'Sin responsable';

/** The members' names by id, after the choice of nobody, whose value is empty. */
export function useOwnerLabels(): Record<string, string> {
  const members = useMembers().data?.members ?? [];
  return { '': NO_OWNER, ...Object.fromEntries(members.map(({ id, name }) => [id, name])) };
}

export const useAssign = (onSaved: () => void) =>
  useAction((body: BodyOf<'assignSubjects'>) => call('assignSubjects', { body }), {
    onSuccess() {
      toast.success('Cambio guardado.');
      onSaved();
    },
    describeFailure: null,
  });
