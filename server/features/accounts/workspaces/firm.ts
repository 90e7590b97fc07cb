import type { Firm } from '../../../../lib/contracts/workspace.ts';
import { createMeter } from '../../../infra/cpu/meter.ts';
import { cpuModule } from '../../../infra/cpu/pool.ts';
import { type Db, inWorkspace, lockInTransaction } from '../../../infra/database/database.ts';
import { firms } from '../../../infra/database/schema/closing.ts';
import type { Routes } from '../../../infra/feature.ts';
import { Refusal, refuseUnseen } from '../../../infra/refusal.ts';
import { recordAudit } from '../audit.ts';

const logos = cpuModule<typeof import('../../../reports/client/logo.ts')>(
  new URL('../../../reports/client/logo.js', import.meta.url),
);

const LOGO_BUDGET = { ms: 20_000, bytes: 300 * 2 ** 20 };
const TOO_COSTLY = 'El logo pide demasiada memoria o tiempo para leerse. Guárdalo de nuevo, más pequeño.';

export async function loadFirm(db: Db, workspaceId: string): Promise<Firm> {
  const [row] = await db.select().from(firms).where(inWorkspace(firms, workspaceId));
  return { name: row?.name ?? null, logo: row?.logo ?? null };
}

export const firmRoutes: Routes = ({ db, cpu }) => {
  async function logoUrl(base64: string): Promise<string> {
    const reading = await cpu
      .read(logos, 'readLogo', Buffer.from(base64, 'base64'), { meter: createMeter('El logo', LOGO_BUDGET) })
      .catch((error) => (error instanceof Refusal ? { problem: TOO_COSTLY } : Promise.reject(error)));
    if ('problem' in reading) throw new Refusal(400, 'bad-logo', reading.problem);
    return reading.url;
  }

  return {
    getFirm: ({ user }) => loadFirm(db, user.workspaceId),

    async updateFirm({ user, body: { seen, ...changes } }) {
      const { workspaceId } = user;
      if (typeof changes.logo === 'string') changes.logo = await logoUrl(changes.logo);
      const set = { workspaceId, ...changes };
      return db.transaction(async (tx) => {
        await lockInTransaction(tx, `firm ${workspaceId}`);
        const stored = await loadFirm(tx, workspaceId);
        refuseUnseen(stored, changes, seen, (field) =>
          field === 'name'
            ? `Alguien acaba de cambiar el nombre a «${stored.name ?? ''}»`
            : 'Alguien acaba de cambiar el logo',
        );
        await tx.insert(firms).values(set).onConflictDoUpdate({ target: firms.workspaceId, set });
        await recordAudit(tx, user, 'settings-changed', 'Nombre o logo del estudio');
        return loadFirm(tx, workspaceId);
      });
    },
  };
};
