import * as contract from '../../../lib/contracts/closing.ts';
import { messageReply } from '../../../lib/contracts/scalars.ts';
import { formatPeriod } from '../../../lib/domain/period.ts';
import { formatCount } from '../../../lib/domain/pesos.ts';
import { today } from '../../infra/clock.ts';
import { cpuModule } from '../../infra/cpu/pool.ts';
import type { Feature } from '../../infra/feature.ts';
import type { Api, SignedInUser } from '../../infra/http/api.ts';
import { MEDIA_TYPES, sendFile } from '../../infra/http/send-file.ts';
import { Refusal } from '../../infra/refusal.ts';
import type { Services } from '../../infra/services.ts';
import { letter } from '../../reports/client/letter.ts';
import { monthMessage } from '../../reports/client/month-message.ts';
import { postponedDeadline } from '../../tax/engine/index.ts';
import { listMembers, recordAudit } from '../accounts/index.ts';
import { endedPeriod, loadParameters, partiesOf, requireSubject } from '../clients/index.ts';
import { refreshDraft } from '../evaluation/index.ts';
import { draftSelection, loadBoard, loadSelection } from './board.ts';
import type { LoadedMonth } from './months.ts';
import { tick, untick } from './ticks.ts';

const workbook = cpuModule<typeof import('../../reports/spreadsheets/closing-xlsx.ts')>(
  new URL('../../reports/spreadsheets/closing-xlsx.js', import.meta.url),
);

const MONTH = '/api/risk-subjects/:id/closing/:period';
const tags = ['closing'];

function routes(api: Api, services: Services): void {
  const { db, cpu } = services;

  const monthOf = async ({ workspaceId }: SignedInUser, { id, period }: { id: string; period: string }) =>
    (await draftSelection(services, workspaceId, { period, riskSubjectIds: [id] }))[0] as LoadedMonth;

  api.get(
    '/api/closing',
    {
      schema: {
        summary: "A month's close",
        tags,
        querystring: contract.closingQuery,
        response: { 200: contract.closingBoard },
      },
    },
    ({ user, query }) => loadBoard(db, user.workspaceId, query.period ?? endedPeriod(today()), query.sample),
  );

  api.post(
    '/api/closing/drafts',
    {
      config: { changes: true },
      schema: {
        summary: "Draft several clients' month",
        tags,
        body: contract.closingSelection,
        response: { 200: messageReply },
      },
    },
    async ({ user, body }) => {
      const months = await loadSelection(db, user.workspaceId, body);
      for (const { subject } of months) await refreshDraft(services, subject, body.period);
      return { message: `${formatCount(months.length, 'borrador calculado', 'borradores calculados')}.` };
    },
  );

  api.post(
    '/api/closing/export',
    { schema: { summary: "Export a month's close as XLSX", tags, body: contract.closingSelection } },
    async ({ user, body }, reply) => {
      const months = await draftSelection(services, user.workspaceId, body);
      const bytes = await cpu.run(workbook, 'closingXlsx', {
        period: body.period,
        today: today(),
        sample: months.some(({ subject }) => subject.sample),
        members: await listMembers(db, user.workspaceId),
        clients: months.map(({ client }) => client),
      });
      await recordAudit(db, user, 'export', `Cierre de ${formatPeriod(body.period)}, en Excel`);
      return sendFile(reply, `cierre-${body.period}.xlsx`, MEDIA_TYPES.xlsx, bytes);
    },
  );

  const ticking = { tags, params: contract.tickParams, response: { 200: contract.closingClient } };

  api.put(
    `${MONTH}/:step`,
    { schema: { ...ticking, summary: 'Tick a step', body: contract.tickRequest } },
    async ({ user, params, body }) => {
      await tick(services, user, params, body.toPay);
      return (await monthOf(user, params)).client;
    },
  );

  api.delete(`${MONTH}/:step`, { schema: { ...ticking, summary: 'Take a tick back' } }, async ({ user, params }) => {
    await requireSubject(db, user.workspaceId, params.id);
    await untick(db, params);
    return (await monthOf(user, params)).client;
  });

  api.get(
    `${MONTH}/message`,
    {
      schema: {
        summary: 'Word a month for the client',
        tags,
        params: contract.monthParams,
        response: { 200: contract.clientMessage },
      },
    },
    async ({ user, params }) => {
      const { subject, month, client } = await monthOf(user, params);
      const { period, draft } = month;
      if (!draft || client.toPay === null)
        throw new Refusal(409, 'amount-unknown', 'Aún no se conoce el monto por pagar: completa el borrador.');
      const wording = monthMessage({
        ...{ taxpayer: client.name, period, today: today(), dueOn: client.dueOn, toPay: client.toPay },
        codes: (draft.filed ?? draft).codes,
        filed: month.hasReturn || client.ticks.some(({ step }) => step === 'filed'),
        paid: client.ticks.some(({ step }) => step === 'paid'),
        postponedUntil: postponedDeadline(period, subject.day20, await loadParameters(db, user.workspaceId)),
      });
      return letter(await partiesOf(db, user, subject), wording);
    },
  );
}

export const closingFeature: Feature = { routes };
