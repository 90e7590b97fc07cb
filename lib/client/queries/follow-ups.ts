import type { ClientMessage } from '../../contracts/closing.ts';
import type { FollowUpChange, FollowUpList } from '../../contracts/follow-up.ts';
import { api, withQuery } from '../api.ts';
import { useAction } from '../use-action.ts';
import { useResource } from '../use-resource.ts';
import { SUBJECTS } from './subjects.ts';

const pathOf = (subjectId: string) => `${SUBJECTS}/${subjectId}/follow-ups`;

export const useFollowUps = (subjectId: string) => useResource<FollowUpList>(pathOf(subjectId));

export const useChangeFollowUp = (subjectId: string, key: string) =>
  useAction((change: Omit<FollowUpChange, 'key'>) => api.patch(pathOf(subjectId), { key, ...change }));

export const useFindingMessage = (subjectId: string, key: string) =>
  useResource<ClientMessage>(withQuery(`${pathOf(subjectId)}/message`, { key }));
