import type { Feature } from '../../../infra/feature.ts';
import { requireSubject } from '../subjects/subject.ts';
import { loadPaidMarks, setPaid } from './marks.ts';

export const paymentsFeature: Feature = {
  routes: ({ db }) => ({
    async listPaidMarks({ user, params }) {
      const subject = await requireSubject(db, user.workspaceId, params.id);
      return { marks: await loadPaidMarks(db, subject.id) };
    },

    markPaid: async ({ user, params }) =>
      setPaid(db, user, await requireSubject(db, user.workspaceId, params.id), params.period, true),

    unmarkPaid: async ({ user, params }) =>
      setPaid(db, user, await requireSubject(db, user.workspaceId, params.id), params.period, false),
  }),
};
