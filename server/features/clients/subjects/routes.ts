import { assignRequest } from '../../../../lib/contracts/assignment.ts';
import {
  addedSubject,
  addedSubjects,
  addSubjectRequest,
  addSubjectsRequest,
  credentialsReply,
  credentialsRequest,
  riskSubject,
  subjectList,
  subjectListQuery,
  updateSubjectRequest,
} from '../../../../lib/contracts/risk-subject.ts';
import { idParams, messageReply } from '../../../../lib/contracts/scalars.ts';
import type { Feature } from '../../../infra/feature.ts';
import type { Api } from '../../../infra/http/api.ts';
import type { Services } from '../../../infra/services.ts';
import { addMany } from './add-many.ts';
import { assign } from './assign.ts';
import { addOne, deleteSubject, updateCredentials } from './changes.ts';
import { listSubjects } from './list.ts';
import { editProfile } from './profile.ts';
import { describeSubject, requireSubject } from './subject.ts';

const tags = ['risk-subjects'];

function routes(api: Api, services: Services): void {
  const { db } = services;

  api.get(
    '/api/risk-subjects',
    { schema: { summary: 'List the portfolio', tags, querystring: subjectListQuery, response: { 200: subjectList } } },
    ({ user, query }) => listSubjects(db, user, query),
  );

  api.get(
    '/api/risk-subjects/:id',
    { schema: { summary: 'Get a taxpayer', tags, params: idParams, response: { 200: riskSubject } } },
    async ({ user, params }) => describeSubject(db, await requireSubject(db, user.workspaceId, params.id)),
  );

  api.post(
    '/api/risk-subjects',
    {
      config: { changes: true },
      schema: { summary: 'Add a taxpayer', tags, body: addSubjectRequest, response: { 200: addedSubject } },
    },
    ({ user, body }) => addOne(services, user, body),
  );

  api.post(
    '/api/risk-subjects/batch',
    {
      config: { changes: true },
      schema: { summary: 'Add many taxpayers', tags, body: addSubjectsRequest, response: { 200: addedSubjects } },
    },
    ({ user, body }) => addMany(services, user.workspaceId, body),
  );

  api.patch(
    '/api/risk-subjects/update',
    { schema: { summary: 'Edit a profile', tags, body: updateSubjectRequest, response: { 200: riskSubject } } },
    async ({ user, body }) => describeSubject(db, await editProfile(db, user.workspaceId, body)),
  );

  api.patch(
    '/api/risk-subjects/assign',
    { schema: { summary: 'Set the owner or the contact', tags, body: assignRequest, response: { 200: messageReply } } },
    async ({ user, body }) => {
      await db.transaction((tx) => assign(tx, user.workspaceId, body));
      return { message: 'Cambio guardado.' };
    },
  );

  api.patch(
    '/api/risk-subjects/:id/update-credentials',
    {
      schema: {
        summary: 'Save or remove a clave tributaria',
        tags,
        params: idParams,
        body: credentialsRequest,
        response: { 200: credentialsReply },
      },
    },
    ({ user, params, body }) => updateCredentials(services, user, params.id, body),
  );

  api.delete(
    '/api/risk-subjects/:id',
    {
      config: { changes: false },
      schema: {
        summary: 'Delete a taxpayer and all its data',
        tags,
        params: idParams,
        response: { 200: messageReply },
      },
    },
    async ({ user, params }) => {
      await deleteSubject(services, user, params.id);
      services.events.toWorkspace(user.workspaceId, 'workspaceChanged', { removed: [params.id.toLowerCase()] });
      return { message: 'Contribuyente eliminado exitosamente' };
    },
  );
}

export const portfolio: Feature = { routes };
