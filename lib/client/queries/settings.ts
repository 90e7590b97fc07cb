import { call, ignoreIfGone } from '../api.ts';
import type { BodyOf } from '../request.ts';
import { toast } from '../stores/toasts.ts';
import { useAction } from '../use-action.ts';
import { useResource } from '../use-resource.ts';

const saying = (message: string) => ({ onSuccess: () => toast.success(message) });

export const useAccount = () => useResource('getAccount', {});

export const useUpdateAccount = () =>
  useAction((body: BodyOf<'updateAccount'>) => call('updateAccount', { body }), saying('Cambio guardado.'));

export const useChangePassword = () =>
  useAction((body: BodyOf<'changePassword'>) => call('changePassword', { body }), {
    ...saying('Contraseña cambiada. Tus otras sesiones se cerraron.'),
    describeFailure: null,
  });

export const useWorkspaceSettings = () => useResource('getSettings', {}, { saved: true });

export const useUpdateWorkspace = () =>
  useAction((body: BodyOf<'updateSettings'>) => call('updateSettings', { body }), saying('Cambio guardado.'));

export const useUpdateFirm = () =>
  useAction((body: BodyOf<'updateFirm'>) => call('updateFirm', { body }), {
    ...saying('Cambio guardado.'),
    describeFailure: null,
  });

export const useMembers = () => useResource('listMembers', {}, { saved: true });

export const useRevokeInvitation = () =>
  useAction((id: string) => call('revokeInvitation', { params: { id } }), saying('Ese enlace ya no sirve.'));

export const useRemoveMember = () =>
  useAction(
    (id: string) => call('removeMember', { params: { id } }).catch(ignoreIfGone),
    saying('Ya no tiene acceso.'),
  );

export const useAddParameter = () =>
  useAction((body: BodyOf<'addParameter'>) => call('addParameter', { body }), {
    ...saying('Valor agregado. La cartera se recalcula con él.'),
    describeFailure: null,
  });

export const useRemoveParameter = () =>
  useAction((id: string) => call('removeParameter', { params: { id } }).catch(ignoreIfGone), {
    ...saying('Valor quitado.'),
  });
