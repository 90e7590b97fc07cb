import { useSend } from '../use-action.ts';
import { useResource } from '../use-resource.ts';

export const useAccount = () => useResource('getAccount', {});

export const useWorkspaceSettings = () => useResource('getSettings', {}, { saved: true });

export const useUpdateWorkspace = () => useSend('updateSettings', { done: 'Cambio guardado.' });

export const useMembers = () => useResource('listMembers', {}, { saved: true });
