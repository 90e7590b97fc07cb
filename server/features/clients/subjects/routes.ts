import { ROUTES } from '../../../../lib/contracts/routes/index.ts';
import type { Routes } from '../../../infra/feature.ts';
import { assertGranted } from '../../../infra/http/access.ts';
import { addMany } from './add-many.ts';
import { assign } from './assign.ts';
import { addOne, deleteSubject, updateCredentials } from './changes.ts';
import { listSubjects } from './list.ts';
import { editProfile } from './profile.ts';
import { describeSubject, requireSubject } from './subject.ts';

export const subjectRoutes: Routes = (services) => {
  const { db } = services;

  return {
    listSubjects: ({ user, query }) => listSubjects(db, user, query),

    getSubject: async ({ user, params }) => describeSubject(db, await requireSubject(db, user.workspaceId, params.id)),

    addSubject({ user, body }) {
      if (body.siiPassword) assertGranted(user, ROUTES.updateCredentials);
      return addOne(services, user, body);
    },

    addSubjects: ({ user, body }) => addMany(services, user.workspaceId, body),

    updateSubject: async ({ user, body }) => describeSubject(db, await editProfile(db, user.workspaceId, body)),

    async assignSubjects({ user, body }) {
      await db.transaction((tx) => assign(tx, user.workspaceId, body));
      return { message: 'Cambio guardado.' };
    },

    updateCredentials: ({ user, params, body }) => updateCredentials(services, user, params.id, body),

    async deleteSubject({ user, params }) {
      await deleteSubject(services, user, params.id);
      services.events.toWorkspace(user.workspaceId, 'workspaceChanged', {
        topics: [],
        removed: [params.id.toLowerCase()],
      });
      return { message: 'Contribuyente eliminado exitosamente' };
    },
  };
};
