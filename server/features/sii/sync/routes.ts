import { FAILURE_MESSAGES } from '../../../../lib/sii/failure.ts';
import * as clock from '../../../infra/clock.ts';
import type { Routes } from '../../../infra/feature.ts';
import type { SignedInUser } from '../../../infra/http/api.ts';
import { Refusal } from '../../../infra/refusal.ts';
import { requireSubject } from '../../clients/index.ts';
import { describeHold, holdRequests } from '../access/hold.ts';
import { keepTranscripts } from './keep-month.ts';
import type { Keeper } from './keep-records.ts';
import { finishSync, requireCovered, startSync } from './plan.ts';

/** The analyst's browser does the fetching, so these work whether or not online sources are on. */
export const sessionSyncRoutes: Routes = (services) => {
  const { db, settings } = services;

  async function requireRealSubject(user: SignedInUser, id: string) {
    const subject = await requireSubject(db, user.workspaceId, id);
    if (subject.sample)
      throw new Refusal(409, 'sample', 'Los contribuyentes de ejemplo son inventados: no se sincronizan con el SII.');
    return subject;
  }

  return {
    async planSync({ user, params, body }) {
      const subject = await requireRealSubject(user, params.id);
      const held = await describeHold(db, user.workspaceId);
      if (held) throw new Refusal(409, 'sii-limit', `${FAILURE_MESSAGES.throttled} ${held}`);
      const months = body?.proposalOf
        ? [{ ...requireCovered(subject, body.proposalOf), wanted: [{ slot: 'proposal' as const, known: null }] }]
        : await startSync(db, subject, { asOf: clock.today(), scheduled: false });
      return { rut: subject.rut, paceMs: settings.siiPaceMs, months };
    },

    async reportSiiLimit({ user, params }) {
      await requireRealSubject(user, params.id);
      await holdRequests(db, user.workspaceId);
      return { message: (await describeHold(db, user.workspaceId)) ?? '' };
    },

    async storeSyncedMonth({ user, params, body: { period, transcripts, accessConfirmed, ...body } }) {
      const subject = await requireRealSubject(user, params.id);
      const month = { period, open: requireCovered(subject, period).open || body.open };
      if (new Set(transcripts.map(({ slot }) => slot)).size < transcripts.length)
        throw new Refusal(400, 'repeated-slot', 'Cada registro del mes debe venir una sola vez.');

      const keeper: Keeper = { subject, channel: 'browser', createdBy: user.name, accessConfirmed };
      const misses = await keepTranscripts(services, keeper, month, transcripts);
      return { refused: misses.map(({ slot, kind }) => ({ slot, code: kind, message: FAILURE_MESSAGES[kind] })) };
    },

    async finishSync({ user, params }) {
      await finishSync(db, (await requireRealSubject(user, params.id)).id);
      return { message: 'Sincronización terminada.' };
    },
  };
};
