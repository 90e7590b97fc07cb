import { idParams, messageReply } from '../../../../lib/contracts/scalars.ts';
import {
  SYNC_MONTH_BYTES,
  syncedMonth,
  syncedMonthReply,
  syncPlan,
  syncRequest,
} from '../../../../lib/contracts/session-sync.ts';
import { FAILURE_MESSAGES } from '../../../../lib/sii/failure.ts';
import * as clock from '../../../infra/clock.ts';
import type { Api, SignedInUser } from '../../../infra/http/api.ts';
import { Refusal } from '../../../infra/refusal.ts';
import type { Services } from '../../../infra/services.ts';
import { requireSubject } from '../../clients/index.ts';
import { holdNotice, holdRequests } from '../access/hold.ts';
import { keepTranscripts } from './keep-month.ts';
import type { Keeper } from './keep-records.ts';
import { finishSync, requireCovered, startSync } from './plan.ts';

const PATH = '/api/risk-subjects/:id/session-sync';
const tags = ['session-sync'];

/** The analyst's browser does the fetching, so these work whether or not online sources are on. */
export function sessionSyncRoutes(api: Api, services: Services): void {
  const { db, settings } = services;

  async function requireRealSubject(user: SignedInUser, id: string) {
    const subject = await requireSubject(db, user.workspaceId, id);
    if (subject.sample)
      throw new Refusal(409, 'sample', 'Los contribuyentes de ejemplo son inventados: no se sincronizan con el SII.');
    return subject;
  }

  api.post(
    PATH,
    {
      schema: {
        summary: 'Plan what a browser tab should fetch',
        tags,
        params: idParams,
        body: syncRequest.nullish(),
        response: { 200: syncPlan },
      },
    },
    async ({ user, params, body }) => {
      const subject = await requireRealSubject(user, params.id);
      const held = await holdNotice(db, user.workspaceId);
      if (held) throw new Refusal(409, 'sii-limit', `${FAILURE_MESSAGES.throttled} ${held}`);
      const months = body?.proposalOf
        ? [{ ...requireCovered(subject, body.proposalOf), wanted: [{ slot: 'proposal' as const, known: null }] }]
        : await startSync(db, subject, { asOf: clock.today(), scheduled: false, slots: body?.slots });
      return { rut: subject.rut, paceMs: settings.siiPaceMs, months };
    },
  );

  api.post(
    `${PATH}/limit`,
    {
      schema: {
        summary: "Stop asking, after the SII's limit notice",
        tags,
        params: idParams,
        response: { 200: messageReply },
      },
    },
    async ({ user, params }) => {
      await requireRealSubject(user, params.id);
      await holdRequests(db, user.workspaceId);
      return { message: (await holdNotice(db, user.workspaceId)) ?? '' };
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
      const month = { period, open: requireCovered(subject, period).open || body.open };
      if (new Set(transcripts.map(({ slot }) => slot)).size < transcripts.length)
        throw new Refusal(400, 'repeated-slot', 'Cada registro del mes debe venir una sola vez.');

      const keeper: Keeper = { subject, channel: 'browser', createdBy: user.name, accessConfirmed };
      const misses = await keepTranscripts(services, keeper, month, transcripts);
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
