import { eq, inArray, type SQL } from 'drizzle-orm';
import type { YearSummary } from '../../../lib/contracts/year.ts';
import type { YearClient } from '../../../lib/contracts/year-board.ts';
import { periodYear, toPeriod } from '../../../lib/domain/period.ts';
import type { YearTick } from '../../../lib/domain/yearly-returns.ts';
import { describeBalance } from '../../../lib/views/year-board.ts';
import { today } from '../../infra/clock.ts';
import { type Db, inWorkspace, isUuid } from '../../infra/database/database.ts';
import { riskSubjects } from '../../infra/database/schema/portfolio.ts';
import type { Routes } from '../../infra/feature.ts';
import type { SignedInUser } from '../../infra/http/api.ts';
import { Refusal } from '../../infra/refusal.ts';
import { f22Deadline } from '../../tax/forms/f22/deadlines.ts';
import { isActiveIn } from '../../tax/index.ts';
import { listMembers, recordAudit } from '../accounts/index.ts';
import { displayName, requireSubject, selectClients, subjectNotFound } from '../clients/index.ts';
import { keepDrafted, lastDrafts, requireYearBegun, undrafted } from '../evaluation/index.ts';
import { portfolioShown } from './months.ts';
import { workbook } from './routes.ts';
import { changingTicks, loadTicks, removeTicks, saveTick } from './ticks.ts';
import { yearProgress, yearSeen } from './year-step.ts';

/** No figure of an outdated summary is shown. */
const NOT_WORKED_OUT = {
  step: 'estimate-incomplete',
  balance: null,
  ticks: [],
  tickable: [],
} satisfies Partial<YearClient>;

/** One year of some of a workspace's clients, by name. It runs no engine. */
async function loadYears(db: Db, workspaceId: string, year: number, which: SQL) {
  const period = String(year);
  const subjects = inWorkspace(riskSubjects, workspaceId, which);
  const clients = await selectClients(db).where(subjects).orderBy(riskSubjects.nameKey, riskSubjects.rut);
  const ticks = await loadTicks(db, subjects, period);
  const waiting = new Set(await undrafted(db, subjects, period));
  const summaries = await lastDrafts<YearSummary>(db, subjects, period);
  return clients.map(({ subject }) => {
    const summary = waiting.has(subject.id) ? null : (summaries.get(subject.id) ?? null);
    const made = ticks.get(subject.id) ?? {};
    const client: YearClient = {
      riskSubjectId: subject.id,
      name: displayName(subject),
      rut: subject.rut,
      ownerId: subject.ownerId,
      dueOn: f22Deadline(year),
      summary,
      ...(summary ? yearProgress(summary, made, year < periodYear(today())) : NOT_WORKED_OUT),
    };
    return {
      client,
      made,
      sample: subject.sample,
      belongs: isActiveIn(toPeriod(year, 12), subject) || !!summary?.filed || ticks.has(subject.id),
    };
  });
}

const NOT_YET: Partial<Record<YearTick, string>> = {
  reviewed: 'Solo se puede revisar una estimación completa.',
  told: 'Revisa la estimación antes de avisar al cliente.',
  filed: 'El F22 se marca como presentado una vez que el año termina, si aún no figura.',
  paid: 'Un pago se marca cuando el F22 está presentado y tiene algo por pagar.',
};

export const yearRoutes: Routes = (services) => {
  const { db } = services;

  /** Brings one client's year up to date, and gives the way to read it. */
  async function reader({ workspaceId }: SignedInUser, { id, year }: { id: string; year: number }) {
    const only = eq(riskSubjects.id, (await requireSubject(db, workspaceId, id)).id);
    requireYearBegun(year);
    await keepDrafted(services, workspaceId, String(year), only);
    return async (from: Db) =>
      (await loadYears(from, workspaceId, year, only))[0] as Awaited<ReturnType<typeof loadYears>>[number];
  }

  return {
    async getYearBoard({ user: { workspaceId }, params: { year }, query }) {
      requireYearBegun(year);
      const shown = await portfolioShown(db, workspaceId, query.sample);
      const which = eq(riskSubjects.sample, shown.sample);
      await keepDrafted(services, workspaceId, String(year), which);
      const clients = (await loadYears(db, workspaceId, year, which)).flatMap(({ client, belongs }) =>
        belongs ? client : [],
      );
      return { year, today: today(), ...shown, members: await listMembers(db, workspaceId), clients };
    },

    async exportYearBoard({ user, params: { year }, body }) {
      const { workspaceId } = user;
      requireYearBegun(year);
      const ids = [...new Set(body.riskSubjectIds.map((id) => id.toLowerCase()))];
      const which = inArray(riskSubjects.id, ids.filter(isUuid));
      await keepDrafted(services, workspaceId, String(year), which);
      const years = await loadYears(db, workspaceId, year, which);
      if (years.length < ids.length) throw subjectNotFound();
      const bytes = await services.cpu.run(workbook, 'yearBoardXlsx', {
        year,
        today: today(),
        sample: years.some(({ sample }) => sample),
        members: await listMembers(db, workspaceId),
        clients: years.map(({ client }) => client),
      });
      await recordAudit(db, user, 'export', `Renta ${year}, en Excel`);
      return { name: `renta-${year}.xlsx`, bytes };
    },

    async tickYear({ user, params, body }) {
      const { id, year, tick } = params;
      const read = await reader(user, params);
      await changingTicks(db, id, async (tx) => {
        const { client, made } = await read(tx);
        if (client.ticks.some((held) => held.tick === tick && !held.changed)) return;
        if (!client.summary || !client.tickable.includes(tick))
          throw new Refusal(
            409,
            'step-not-open',
            NOT_YET[tick] ?? `La declaración jurada ${tick} no le corresponde, o su año aún no termina.`,
          );
        if (body.balance !== undefined && body.balance !== client.balance)
          throw new Refusal(
            409,
            'changed-meanwhile',
            `El monto acaba de cambiar: ahora es ${describeBalance(client.balance)}. Míralo y marca de nuevo.`,
          );
        const seen = { ...yearSeen(client.summary, tick), ...(tick === 'paid' && { toPay: client.balance }) };
        await saveTick(tx, { id, period: String(year), step: tick }, user.name, seen, made[tick]);
      });
      return (await read(db)).client;
    },

    async untickYear({ user, params }) {
      const read = await reader(user, params);
      await changingTicks(db, params.id, (tx) => removeTicks(tx, params.id, String(params.year), [params.tick]));
      return (await read(db)).client;
    },
  };
};
