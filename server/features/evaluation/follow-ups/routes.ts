import { clientMessage } from '../../../../lib/contracts/closing.ts';
import { findingKey, followUpChange, followUpList } from '../../../../lib/contracts/follow-up.ts';
import { idParams } from '../../../../lib/contracts/scalars.ts';
import { today } from '../../../infra/clock.ts';
import type { Feature } from '../../../infra/feature.ts';
import { findingMessage } from '../../../reports/client/finding-message.ts';
import { letter } from '../../../reports/client/letter.ts';
import { partiesOf, requireSubject } from '../../clients/index.ts';
import { changeFollowUp, requireFinding } from './change.ts';
import { loadFollowUps } from './store.ts';

const PATH = '/api/risk-subjects/:id/follow-ups';

const described = { tags: ['findings'], params: idParams, response: { 200: followUpList } };

export const followUpsFeature: Feature = {
  routes(api, { db }) {
    api.get(PATH, { schema: { ...described, summary: "List a taxpayer's follow-ups" } }, async ({ user, params }) => {
      const subject = await requireSubject(db, user.workspaceId, params.id);
      return { followUps: await loadFollowUps(db, subject.id) };
    });

    api.patch(
      PATH,
      { schema: { ...described, summary: "Change a finding's follow-up, or add a note", body: followUpChange } },
      async ({ user, params, body }) => {
        const subject = await requireSubject(db, user.workspaceId, params.id);
        await db.transaction((tx) => changeFollowUp(tx, user, subject.id, body));
        return { followUps: await loadFollowUps(db, subject.id) };
      },
    );

    api.get(
      `${PATH}/message`,
      {
        schema: {
          ...described,
          summary: 'Word a finding for the client',
          querystring: findingKey,
          response: { 200: clientMessage },
        },
      },
      async ({ user, params, query: { key } }) => {
        const subject = await requireSubject(db, user.workspaceId, params.id);
        const found = await requireFinding(db, subject, key);
        const dueOn = (await loadFollowUps(db, subject.id)).find((followUp) => followUp.key === key)?.dueOn;
        const parties = await partiesOf(db, user, subject);
        const by = dueOn && dueOn >= today() ? dueOn : null;
        return letter(parties, findingMessage({ ...found, taxpayer: parties.taxpayer, by }));
      },
    );
  },
};
