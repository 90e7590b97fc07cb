import { FAILURE_MESSAGES } from '../../../../lib/sii/failure.ts';
import { readProfile } from '../../../../lib/sii/profile.ts';
import { readSlot } from '../../../../lib/sii/slots.ts';
import { today } from '../../../infra/clock.ts';
import type { Routes } from '../../../infra/feature.ts';
import { Refusal } from '../../../infra/refusal.ts';
import { requireSubject } from '../../clients/index.ts';
import { type SourceContext, withResumeTime } from '../access/context.ts';
import { withLease } from '../access/lease.ts';
import { visit, whySkipped } from '../access/visit.ts';
import { loadProposal } from '../proposals/store.ts';
import { keepReadings } from './keep-month.ts';
import type { Keeper, Month } from './keep-records.ts';
import { requireCovered } from './plan.ts';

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
