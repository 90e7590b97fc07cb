import { FAILURE_MESSAGES } from '../../../../lib/sii/failure.ts';
import { readProfile } from '../../../../lib/sii/profile.ts';
import { readSlot } from '../../../../lib/sii/slots.ts';
import * as clock from '../../../infra/clock.ts';
import { today } from '../../../infra/clock.ts';
import type { Routes } from '../../../infra/feature.ts';
import type { SignedInUser } from '../../../infra/http/api.ts';
import { Refusal } from '../../../infra/refusal.ts';
import { requireSubject } from '../../clients/index.ts';
import { type SourceContext, withResumeTime } from '../access/context.ts';
import { describeHold, holdRequests } from '../access/hold.ts';
import { withLease } from '../access/lease.ts';
import { visit, whySkipped } from '../access/visit.ts';
import { loadProposal } from '../proposals/store.ts';
import type { Keeper, Month } from './keep-records.ts';
import { keepReadings, keepTranscripts } from './keep-records.ts';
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

const BUSY = 'Sereno ya está leyendo a este contribuyente en el SII. Inténtalo cuando termine su evaluación.';

/** Signs in for this alone. Gives why it could not be read, if so. */
async function fetchProposal(context: SourceContext, month: Month): Promise<string | null> {
  const { services, subject, actor, signal } = context;
  const skipped = await whySkipped(context);
  if (skipped) throw new Refusal(409, 'sii-not-asked', skipped);
  // Someone is waiting for this reply, and a sync may take minutes.
  const onWait = () => Promise.reject(new Refusal(409, 'sii-busy', BUSY));
  const visited = await withLease(services, subject.rut, { signal, onWait }, (lease) =>
    visit(context, lease, async (sii) => {
      await readProfile(sii, subject.rut);
      return readSlot(sii, { rut: subject.rut, ...month }, { slot: 'proposal', known: null });
    }),
  );
  if (!('result' in visited)) return 'failed' in visited ? visited.failed : visited.skipped;
  const keeper: Keeper = { subject, channel: 'sii', createdBy: actor.name, accessConfirmed: true };
  const [miss] = await keepReadings(services, keeper, month, [visited.result]);
  return miss ? FAILURE_MESSAGES[miss.kind] : null;
}

export const proposalRoutes: Routes = (services) => {
  const { db } = services;

  return {
    async getProposal({ user, params }) {
      const subject = await requireSubject(db, user.workspaceId, params.id);
      return { proposal: await loadProposal(db, subject.id, params.period) };
    },

    async fetchProposal({ user, params }) {
      const subject = await requireSubject(db, user.workspaceId, params.id);
      // A session once opened is seen to its logout, whether or not the caller still waits.
      const { signal } = new AbortController();
      const context = { services, subject, actor: user, asOf: today(), signal, onProgress() {} };
      const failure = await fetchProposal(context, requireCovered(subject, params.period));
      if (failure) throw new Refusal(409, 'sii-failed', await withResumeTime(db, user.workspaceId, failure));
      return { proposal: await loadProposal(db, subject.id, params.period) };
    },
  };
};
