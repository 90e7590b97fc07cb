import { eq, inArray } from 'drizzle-orm';
import type { Monitoring, WorkspaceSettings } from '../../../../lib/contracts/workspace.ts';
import { addDays, type CalendarDate, weekdayOf } from '../../../../lib/domain/calendar-date.ts';
import { santiagoTime } from '../../../../lib/domain/santiago-time.ts';
import { now } from '../../../infra/clock.ts';
import { type Db, inWorkspace } from '../../../infra/database/database.ts';
import { sessions, users, workspaces } from '../../../infra/database/schema/identity.ts';
import type { Routes } from '../../../infra/feature.ts';
import { Refusal } from '../../../infra/refusal.ts';
import type { Settings } from '../../../infra/settings.ts';
import { recordAudit } from '../audit.ts';
import { loadSecondFactor, owesSecondFactor } from '../auth/second-factor.ts';
import { deleteSessions } from '../auth/sessions.ts';

/** In Santiago: before the working day, and clear of the midnight that summer time skips. */
const STARTS_AT = '06:00';

/** The day on which the turn that holds an instant began. A weekly turn begins on Monday. */
function turnOf(schedule: Monitoring, instant: Date): CalendarDate {
  const { date, time } = santiagoTime(instant);
  const day = time < STARTS_AT ? addDays(date, -1) : date;
  return schedule === 'weekly' ? addDays(day, -((weekdayOf(day) + 6) % 7)) : day;
}

/** However many turns were missed, one evaluation makes up for them. One dated ahead was taken under a wrong clock. */
export const isDue = (schedule: Monitoring, last: Date | null, now: Date): boolean =>
  schedule !== 'off' && (last === null || turnOf(schedule, last) !== turnOf(schedule, now));

function nextMonitoring(schedule: Monitoring, last: Date | null, now: Date): WorkspaceSettings['nextMonitoring'] {
  if (schedule === 'off') return null;
  const date = addDays(turnOf(schedule, now), schedule === 'weekly' ? 7 : 1);
  return { due: isDue(schedule, last, now), date, time: STARTS_AT };
}

const SWITCHES = [
  ['onlineSources', ['Fuentes en línea desactivadas', 'Fuentes en línea activadas']],
  ['publicIndicators', ['Indicadores públicos desactivados', 'Indicadores públicos activados']],
] as const;

const MONITORING_WORDS: Record<Monitoring, string> = { off: 'apagado', daily: 'diario', weekly: 'semanal' };

export async function readWorkspace(db: Db, { sources }: Settings, workspaceId: string): Promise<WorkspaceSettings> {
  const [row] = await db.select().from(workspaces).where(eq(workspaces.id, workspaceId));
  return {
    onlineSources: sources === undefined ? (row?.onlineSources ?? false) : sources !== 'off',
    publicIndicators:
      sources === undefined ? (row?.publicIndicators ?? row?.onlineSources ?? false) : sources !== 'off',
    onlineSourcesFixed: sources !== undefined,
    monitoring: row?.monitoring ?? 'off',
    requiresSecondFactor: row?.requiresSecondFactor ?? false,
    lastMonitoredAt: row?.lastMonitoredAt?.toISOString() ?? null,
    nextMonitoring: nextMonitoring(row?.monitoring ?? 'off', row?.lastMonitoredAt ?? null, now()),
  };
}

export const onlineSourcesEnabled = async (db: Db, settings: Settings, workspaceId: string): Promise<boolean> =>
  settings.sources === undefined
    ? (await readWorkspace(db, settings, workspaceId)).onlineSources
    : settings.sources !== 'off';

export const settingsRoutes: Routes = ({ db, settings, events }) => ({
  getSettings: ({ user }) => readWorkspace(db, settings, user.workspaceId),

  async updateSettings({ user, body: { monitoring, requiresSecondFactor, ...switches } }) {
    const ended = await db.transaction(async (tx) => {
      const before = await readWorkspace(tx, settings, user.workspaceId);
      const change = async (values: Partial<typeof workspaces.$inferInsert>, detail: string) => {
        await tx.update(workspaces).set(values).where(eq(workspaces.id, user.workspaceId));
        await recordAudit(tx, user, 'settings-changed', detail);
      };
      for (const [name, words] of SWITCHES) {
        const on = switches[name];
        if (on === undefined || (on === before[name] && before.onlineSourcesFixed)) continue;
        if (before.onlineSourcesFixed)
          throw new Refusal(
            409,
            'fixed-setting',
            'Quien opera el servidor fijó las fuentes en línea con SERENO_SOURCES.',
          );
        await tx
          .update(workspaces)
          .set({ [name]: on })
          .where(eq(workspaces.id, user.workspaceId));
        if (on !== before[name]) await recordAudit(tx, user, 'settings-changed', words[on ? 1 : 0]);
      }
      if (monitoring && monitoring !== before.monitoring)
        await change({ monitoring }, `Monitoreo ${MONITORING_WORDS[monitoring]}`);
      if (requiresSecondFactor === undefined || requiresSecondFactor === before.requiresSecondFactor) return [];
      if (requiresSecondFactor && !(await loadSecondFactor(tx, user.userId)))
        throw new Refusal(
          409,
          'own-second-factor',
          'Antes de exigirla, activa tu propia verificación en dos pasos, en Seguridad.',
        );
      await change(
        { requiresSecondFactor },
        `Verificación en dos pasos ${requiresSecondFactor ? 'exigida' : 'opcional'}`,
      );
      const owing = tx
        .select({ id: users.id })
        .from(users)
        .where(inWorkspace(users, user.workspaceId, owesSecondFactor));
      return deleteSessions(tx, inArray(sessions.userId, owing));
    });
    events.endSessions(ended);
    return readWorkspace(db, settings, user.workspaceId);
  },
});
