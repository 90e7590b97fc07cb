import { periodYear } from '../../../../lib/domain/period.ts';
import { today } from '../../../infra/clock.ts';
import type { Routes } from '../../../infra/feature.ts';
import type { SignedInUser } from '../../../infra/http/api.ts';
import { Refusal } from '../../../infra/refusal.ts';
import { letter } from '../../../reports/client/letter.ts';
import { yearMessage } from '../../../reports/client/year-message.ts';
import { exportName } from '../../../reports/export-name.ts';
import { readTypedIntoYear } from '../../../tax/index.ts';
import { recordAudit } from '../../accounts/index.ts';
import { nameWithRut, partiesOf, requireSubject } from '../../clients/index.ts';
import { listHoldings } from '../../records/index.ts';
import { saveTypedBy } from '../drafts/store.ts';
import { estimated, estimateYear, loadYearInput, requireYearBegun, yearTasks } from './year-input.ts';

export const estimateRoutes: Routes = (services) => {
  const { db, cpu } = services;

  async function load(user: SignedInUser, { id, year }: { id: string; year: number }) {
    const subject = await requireSubject(db, user.workspaceId, id);
    return { subject, input: await loadYearInput(db, subject, year) };
  }

  async function estimateOf(user: SignedInUser, params: { id: string; year: number }) {
    const subject = await requireSubject(db, user.workspaceId, params.id);
    return { subject, estimate: await estimateYear(services, subject, params.year) };
  }

  return {
    async listYears({ user, params }) {
      const subject = await requireSubject(db, user.workspaceId, params.id);
      const years = (await listHoldings(db, subject.id)).flatMap(({ period }) => (period ? periodYear(period) : []));
      return { years: [...new Set(years)].sort((a, b) => b - a) };
    },

    getYear: async ({ user, params }) => cpu.run(yearTasks, 'yearSheetOf', (await load(user, params)).input),

    async exportYear({ user, params }) {
      const { subject, input } = await load(user, params);
      const { name, sample } = subject;
      const bytes = await cpu.run(yearTasks, 'sheetXlsxOf', { ...input, name, sample });
      await recordAudit(db, user, 'export', `Año ${params.year} de ${nameWithRut(subject)}, en Excel`);
      return { name: `${exportName(`anual-${params.year}`, subject, today())}.xlsx`, bytes };
    },

    getEstimate: async ({ user, params }) => (await estimateOf(user, params)).estimate,

    async typeIntoEstimate({ user, params, body }) {
      const { subject, estimate } = await estimateOf(user, params);
      const reading = readTypedIntoYear(Object.entries(body.set), estimate.regime, params.year);
      if (!reading.ok) throw new Refusal(400, 'invalid-request', reading.message);
      await saveTypedBy(db, user.name, subject.id, String(params.year), reading.values, body);
      return (await estimateOf(user, params)).estimate;
    },

    async listEstimateEvidence({ user, params, query }) {
      const { input } = await load(user, params);
      return estimated(await cpu.run(yearTasks, 'evidencePageOf', { ...input, ...query, key: params.key }));
    },

    async getEstimateMessage({ user, params }) {
      const { subject, estimate } = await estimateOf(user, params);
      if (!estimate.complete)
        throw new Refusal(409, 'amount-unknown', 'Completa la estimación antes de avisar al cliente.');
      const parties = await partiesOf(db, user, subject);
      return letter(parties, yearMessage(parties.taxpayer, estimate));
    },

    async exportEstimate({ user, params }) {
      const { year, format } = params;
      const { subject, input } = await load(user, params);
      requireYearBegun(year);
      const { name, sample } = subject;
      const { bytes } = estimated(await cpu.run(yearTasks, 'estimateFileOf', { ...input, name, sample, format }));
      await recordAudit(db, user, 'export', `Estimación del F22 de ${year} de ${nameWithRut(subject)}`);
      return { name: `${exportName('estimacion-f22', subject, String(year))}.${format}`, bytes };
    },
  };
};
