import { today } from '../../../infra/clock.ts';
import type { Feature } from '../../../infra/feature.ts';
import { findingMessage } from '../../../reports/client/finding-message.ts';
import { letter } from '../../../reports/client/letter.ts';
import { partiesOf, requireSubject } from '../../clients/index.ts';
import { changeFollowUp, requireFinding } from './change.ts';
import { loadFollowUps } from './store.ts';

export const followUpsFeature: Feature = {
  routes: ({ db }) => ({
    async listFollowUps({ user, params }) {
      const subject = await requireSubject(db, user.workspaceId, params.id);
      return { followUps: await loadFollowUps(db, subject.id) };
    },

    async changeFollowUp({ user, params, body }) {
      const subject = await requireSubject(db, user.workspaceId, params.id);
      await db.transaction((tx) => changeFollowUp(tx, user, subject.id, body));
      return { followUps: await loadFollowUps(db, subject.id) };
    },

    async getFindingMessage({ user, params, query: { key } }) {
      const subject = await requireSubject(db, user.workspaceId, params.id);
      const found = await requireFinding(db, subject, key);
      const dueOn = (await loadFollowUps(db, subject.id)).find((followUp) => followUp.key === key)?.dueOn;
      const parties = await partiesOf(db, user, subject);
      const by = dueOn && dueOn >= today() ? dueOn : null;
      return letter(parties, findingMessage({ ...found, taxpayer: parties.taxpayer, by }));
    },
  }),
};
