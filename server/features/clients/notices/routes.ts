import { editNoticeRequest, noticeList, recordNoticeRequest } from '../../../../lib/contracts/notices.ts';
import { id, idParams } from '../../../../lib/contracts/scalars.ts';
import type { Feature } from '../../../infra/feature.ts';
import type { Api, SignedInUser } from '../../../infra/http/api.ts';
import type { Services } from '../../../infra/services.ts';
import { requireSubject } from '../subjects/subject.ts';
import { confirmChecked, deleteNotice, editNotice, recordNotice } from './changes.ts';
import { loadNotices } from './store.ts';

const path = '/api/risk-subjects/:id/notices';
const ofSubject = { tags: ['notices'], params: idParams, response: { 200: noticeList } };
const ofNotice = { ...ofSubject, params: idParams.extend({ noticeId: id }) };

function routes(api: Api, services: Services): void {
  const subjectOf = (user: SignedInUser, params: { id: string }) =>
    requireSubject(services.db, user.workspaceId, params.id);

  api.get(path, { schema: { ...ofSubject, summary: "List a taxpayer's notices" } }, async ({ user, params }) =>
    loadNotices(services.db, (await subjectOf(user, params)).id),
  );

  api.post(
    path,
    {
      config: { changes: true },
      schema: { ...ofSubject, summary: 'Record a citación, liquidación or giro', body: recordNoticeRequest },
    },
    async ({ user, params, body }) => recordNotice(services, user, await subjectOf(user, params), body),
  );

  api.post(
    `${path}/checked`,
    { config: { changes: true }, schema: { ...ofSubject, summary: "Say that the SII's lists were looked at today" } },
    async ({ user, params }) => confirmChecked(services, user, await subjectOf(user, params)),
  );

  api.patch(
    `${path}/:noticeId`,
    { schema: { ...ofNotice, summary: 'Edit, close or reopen a notice', body: editNoticeRequest } },
    async ({ user, params, body }) => editNotice(services, user, await subjectOf(user, params), params.noticeId, body),
  );

  api.delete(
    `${path}/:noticeId`,
    { schema: { ...ofNotice, summary: 'Delete a notice that an analyst recorded' } },
    async ({ user, params }) => deleteNotice(services, user, await subjectOf(user, params), params.noticeId),
  );
}

export const noticesFeature: Feature = { routes };
