import type { FollowUpChange } from '../../contracts/follow-up.ts';
import { call } from '../api.ts';
import { useAction } from '../use-action.ts';
import { useResource } from '../use-resource.ts';

export const useFollowUps = (id: string) => useResource('listFollowUps', { params: { id } });

export const useOwnFollowUps = () => useResource('listOwnFollowUps', {}, { saved: true });

export const useChangeFollowUp = (id: string, key: string) =>
  useAction((change: Omit<FollowUpChange, 'key'>) =>
    call('changeFollowUp', { params: { id }, body: { key, ...change } }),
  );

export const useFindingMessage = (id: string, key: string) =>
  useResource('getFindingMessage', { params: { id }, query: { key } });
