import { paidMarks } from '../../../../lib/contracts/payments.ts';
import { idParams, period } from '../../../../lib/contracts/scalars.ts';
import type { Feature } from '../../../infra/feature.ts';
import { requireSubject } from '../subjects/subject.ts';
import { loadPaidMarks, setPaid } from './marks.ts';

const path = '/api/risk-subjects/:id/paid-postponements';
const ofSubject = { tags: ['payments'], params: idParams, response: { 200: paidMarks } };
const ofMonth = { ...ofSubject, params: idParams.extend({ period }) };

export const paymentsFeature: Feature = {
  routes(api, { db }) {
    api.get(
      path,
      { schema: { ...ofSubject, summary: 'List the postponed IVA that analysts marked as paid' } },
      async ({ user, params }) => {
        const subject = await requireSubject(db, user.workspaceId, params.id);
        return { marks: await loadPaidMarks(db, subject.id) };
      },
    );

    api.put(
      `${path}/:period`,
      { schema: { ...ofMonth, summary: "Mark a month's postponed IVA as paid" } },
      async ({ user, params }) =>
        setPaid(db, user, await requireSubject(db, user.workspaceId, params.id), params.period, true),
    );

    api.delete(`${path}/:period`, { schema: { ...ofMonth, summary: 'Withdraw that mark' } }, async ({ user, params }) =>
      setPaid(db, user, await requireSubject(db, user.workspaceId, params.id), params.period, false),
    );
  },
};
