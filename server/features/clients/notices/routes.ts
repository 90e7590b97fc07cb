import type { Feature } from '../../../infra/feature.ts';
import type { Handlers, SignedInUser } from '../../../infra/http/api.ts';
import type { Services } from '../../../infra/services.ts';
import { requireSubject } from '../subjects/subject.ts';
import { confirmChecked, deleteNotice, editNotice, recordNotice } from './changes.ts';
import { loadNotices } from './store.ts';

function routes(services: Services): Handlers {
  const subjectOf = (user: SignedInUser, params: { id: string }) =>
    requireSubject(services.db, user.workspaceId, params.id);

  return {
    listNotices: async ({ user, params }) => loadNotices(services.db, (await subjectOf(user, params)).id),

    recordNotice: async ({ user, params, body }) => recordNotice(services, user, await subjectOf(user, params), body),

    confirmNoticesChecked: async ({ user, params }) => confirmChecked(services, user, await subjectOf(user, params)),

    editNotice: async ({ user, params, body }) =>
      editNotice(services, user, await subjectOf(user, params), params.noticeId, body),

    deleteNotice: async ({ user, params }) =>
      deleteNotice(services, user, await subjectOf(user, params), params.noticeId),
  };
}

export const noticesFeature: Feature = { routes };
