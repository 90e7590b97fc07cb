import type { AuditPage } from '../../contracts/audit.ts';
import type { Account, AccountUpdate, Invitation, InvitationList, MemberList, Role } from '../../contracts/auth.ts';
import type { Firm, FirmUpdate } from '../../contracts/firm.ts';
import type { AddParameterRequest, ParameterList } from '../../contracts/parameters.ts';
import type { PlanList, Usage, WorkspaceSettings, WorkspaceUpdate } from '../../contracts/workspace.ts';
import { api, withQuery } from '../api.ts';
import { toast } from '../stores/toasts.ts';
import { useAction } from '../use-action.ts';
import { useResource } from '../use-resource.ts';

const saying = (message: string) => ({ onSuccess: () => toast.success(message) });

export const useAccount = () => useResource<Account>('/api/account');

export const useUpdateAccount = () =>
  useAction((update: AccountUpdate) => api.patch('/api/account', update), saying('Cambio guardado.'));

export const useChangePassword = () =>
  useAction((body: { currentPassword: string; newPassword: string }) => api.post('/api/account/password', body), {
    ...saying('Contraseña cambiada. Tus otras sesiones se cerraron.'),
    describeFailure: null,
  });

export const useWorkspaceSettings = () => useResource<WorkspaceSettings>('/api/settings', { saved: true });

export const useUpdateWorkspace = () =>
  useAction((update: WorkspaceUpdate) => api.patch('/api/settings', update), saying('Cambio guardado.'));

export const useFirm = () => useResource<Firm>('/api/settings/firm');

export const useUpdateFirm = () =>
  useAction((update: FirmUpdate) => api.patch('/api/settings/firm', update), {
    ...saying('Cambio guardado.'),
    describeFailure: null,
  });

export const useMembers = () => useResource<MemberList>('/api/members', { saved: true });

export const useInvite = () => useAction((role: Role) => api.post<Invitation>('/api/members/invitations', { role }));

export const useInvitations = () => useResource<InvitationList>('/api/members/invitations');

export const useRevokeInvitation = () =>
  useAction((id: string) => api.delete(`/api/members/invitations/${id}`), saying('Ese enlace ya no sirve.'));

export const useRemoveMember = () =>
  useAction((id: string) => api.delete(`/api/members/${id}`), saying('Ya no tiene acceso.'));

export const useParameters = () => useResource<ParameterList>('/api/parameters');

export const useAddParameter = () =>
  useAction((value: AddParameterRequest) => api.post('/api/parameters', value), {
    ...saying('Valor agregado. La cartera se recalcula con él.'),
    reevaluates: () => 'all',
    describeFailure: null,
  });

export const useRemoveParameter = () =>
  useAction((id: string) => api.delete(`/api/parameters/${id}`), {
    ...saying('Valor quitado.'),
    reevaluates: () => 'all',
  });

export const usePlans = () => useResource<PlanList>('/api/subscriptions/plans');

export const useUsage = () => useResource<Usage>('/api/subscriptions/usage');

export const useAuditLog = (page: number) =>
  useResource<AuditPage>(withQuery('/api/audit', { page }), { keepPrevious: true });
