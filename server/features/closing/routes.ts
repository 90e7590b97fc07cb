import { formatPeriod } from '../../../lib/domain/period.ts';
import { formatCount } from '../../../lib/domain/pesos.ts';
import { today } from '../../infra/clock.ts';
import { cpuModule } from '../../infra/cpu/pool.ts';
import type { Routes } from '../../infra/feature.ts';
import type { SignedInUser } from '../../infra/http/api.ts';
import { Refusal } from '../../infra/refusal.ts';
import { letter } from '../../reports/client/letter.ts';
import { monthMessage } from '../../reports/client/month-message.ts';
import { postponedDeadline } from '../../tax/index.ts';
import { listMembers, recordAudit } from '../accounts/index.ts';
import { endedPeriod, loadParameters, partiesOf } from '../clients/index.ts';
import { refreshDraft } from '../evaluation/index.ts';
import { tick, untick } from './month-ticks.ts';
import { draftSelection, type LoadedMonth, loadBoard, loadSelection } from './months.ts';

export const workbook = cpuModule<typeof import('../../reports/spreadsheets/closing-xlsx.ts')>(
  new URL('../../reports/spreadsheets/closing-xlsx.js', import.meta.url),
);

export const closingRoutes: Routes = (services) => {
  const { db, cpu } = services;

  const monthOf = async ({ workspaceId }: SignedInUser, { id, period }: { id: string; period: string }) =>
    (await draftSelection(services, workspaceId, { period, riskSubjectIds: [id] }))[0] as LoadedMonth;

  return {
    getClosing: ({ user, query }) =>
      loadBoard(services, user.workspaceId, query.period ?? endedPeriod(today()), query.sample),

    async draftClosing({ user, body }) {
      const months = await loadSelection(db, user.workspaceId, body);
      for (const { subject } of months) await refreshDraft(services, subject, body.period);
      return { message: `${formatCount(months.length, 'borrador calculado', 'borradores calculados')}.` };
    },

    async exportClosing({ user, body }) {
      const months = await draftSelection(services, user.workspaceId, body);
      const bytes = await cpu.run(workbook, 'closingXlsx', {
        period: body.period,
        today: today(),
        sample: months.some(({ subject }) => subject.sample),
        members: await listMembers(db, user.workspaceId),
        clients: months.map(({ client }) => client),
      });
      await recordAudit(db, user, 'export', `Cierre de ${formatPeriod(body.period)}, en Excel`);
      return { name: `cierre-${body.period}.xlsx`, bytes };
    },

    async tickStep({ user, params, body }) {
      await tick(services, user, params, body);
      return (await monthOf(user, params)).client;
    },

    async untickStep({ user, params }) {
      await untick(db, user, params);
      return (await monthOf(user, params)).client;
    },

    async getMonthMessage({ user, params }) {
      const { subject, month, client } = await monthOf(user, params);
      const { period, draft } = month;
      if (client.stillToPay === null)
        throw new Refusal(409, 'amount-unknown', 'Aún no se conoce el monto por pagar: completa el borrador.');
      const wording = monthMessage({
        ...client,
        period,
        today: today(),
        codes: client.toPay === null ? {} : ((draft?.filed ?? draft)?.codes ?? {}),
        postponedUntil: postponedDeadline(period, subject.day20, await loadParameters(db, user.workspaceId)),
      });
      return letter(await partiesOf(db, user, subject), wording);
    },
  };
};
