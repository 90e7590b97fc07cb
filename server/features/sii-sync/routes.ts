import { idParams, messageReply } from '../../../lib/contracts/scalars.ts';
import { SYNC_MONTH_BYTES, syncedMonth, syncedMonthReply, syncPlan } from '../../../lib/contracts/session-sync.ts';
import { periodOf } from '../../../lib/domain/calendar-date.ts';
import { FAILURE_MESSAGES } from '../../../lib/sii/failure.ts';
import * as clock from '../../infra/clock.ts';
import type { Api, SignedInUser } from '../../infra/http/api.ts';
import { Refusal } from '../../infra/refusal.ts';
import type { Services } from '../../infra/services.ts';
import { requireSubject } from '../risk-subjects/index.ts';
import { type Keeper, keepPacked, PACKING_TIMEOUT_MS, packing } from './keep-month.ts';
import { finishSync, periodsToCover, startSync } from './plan.ts';

const PATH = '/api/risk-subjects/:id/session-sync';
const tags = ['session-sync'];

/** The analyst's browser does the fetching, so these work whether or not online sources are on. */
export function sessionSyncRoutes(api: Api, { db, cpu, settings }: Services): void {
  async function requireRealSubject(user: SignedInUser, id: string) {
    const subject = await requireSubject(db, user.workspaceId, id);
    if (subject.sample)
      throw new Refusal(409, 'sample', 'Los contribuyentes de ejemplo son inventados: no se sincronizan con el SII.');
    return subject;
  }

  api.post(
    PATH,
    {
      schema: { summary: 'Plan what a browser tab should fetch', tags, params: idParams, response: { 200: syncPlan } },
    },
    async ({ user, params }) => {
      const subject = await requireRealSubject(user, params.id);
      const months = await startSync(db, subject, { asOf: clock.today(), scheduled: false });
      return { rut: subject.rut, paceMs: settings.siiPaceMs, months };
    },
  );

  api.post(
    `${PATH}/months`,
    {
      bodyLimit: SYNC_MONTH_BYTES,
      schema: {
        summary: "Validate and store the SII's replies for one month",
        tags,
        params: idParams,
        body: syncedMonth,
        response: { 200: syncedMonthReply },
      },
    },
    async ({ user, params, body: { period, transcripts, accessConfirmed, ...body } }) => {
      const subject = await requireRealSubject(user, params.id);
      const today = clock.today();
      if (!periodsToCover(subject.startOfActivities, today, today).includes(period))
        throw new Refusal(400, 'period-not-planned', `El período ${period} no es parte de esta sincronización.`);
      if (new Set(transcripts.map(({ slot }) => slot)).size < transcripts.length)
        throw new Refusal(400, 'repeated-slot', 'Cada registro del mes debe venir una sola vez.');

      const month = { rut: subject.rut, period, open: body.open || period === periodOf(today) };
      const packed = await cpu.run(
        packing,
        'packTranscripts',
        { ...month, transcripts },
        { timeoutMs: PACKING_TIMEOUT_MS },
      );
      const keeper: Keeper = { subject, channel: 'browser', createdBy: user.name, accessConfirmed };
      const misses = await keepPacked(db, keeper, month, packed);
      return { refused: misses.map(({ slot, kind }) => ({ slot, code: kind, message: FAILURE_MESSAGES[kind] })) };
    },
  );

  api.post(
    `${PATH}/finish`,
    { schema: { summary: 'End a sync from a browser tab', tags, params: idParams, response: { 200: messageReply } } },
    async ({ user, params }) => {
      await finishSync(db, (await requireRealSubject(user, params.id)).id);
      return { message: 'Sincronización terminada.' };
    },
  );
}
