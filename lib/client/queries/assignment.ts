import type { AssignRequest } from '../../contracts/assignment.ts';
import { api } from '../api.ts';
import { toast } from '../stores/toasts.ts';
import { useAction } from '../use-action.ts';
import { useMembers } from './settings.ts';
import { SUBJECTS } from './subjects.ts';

export const NO_OWNER = 'Sin responsable';

/** The members' names by id, after the choice of nobody, whose value is empty. */
export function useOwnerLabels(): Record<string, string> {
  const members = useMembers().data?.members ?? [];
  return { '': NO_OWNER, ...Object.fromEntries(members.map(({ id, name }) => [id, name])) };
}

export const useAssign = (onSaved: () => void) =>
  useAction((request: AssignRequest) => api.patch(`${SUBJECTS}/assign`, request), {
    onSuccess() {
      toast.success('Cambio guardado.');
      onSaved();
    },
    describeFailure: null,
  });
