import type { Firm } from '../../../../lib/contracts/workspace.ts';
import { cpuModule } from '../../../infra/cpu/pool.ts';
import { type Db, inWorkspace } from '../../../infra/database/database.ts';
import { firms } from '../../../infra/database/schema/closing.ts';
import type { Handlers } from '../../../infra/http/api.ts';
import { Refusal } from '../../../infra/refusal.ts';
import type { Services } from '../../../infra/services.ts';
import { recordAudit } from '../audit.ts';

const logos = cpuModule<typeof import('../../../reports/client/logo.ts')>(
  new URL('../../../reports/client/logo.js', import.meta.url),
);

export async function loadFirm(db: Db, workspaceId: string): Promise<Firm> {
  const [row] = await db.select().from(firms).where(inWorkspace(firms, workspaceId));
  return { name: row?.name ?? null, logo: row?.logo ?? null };
}

export function firmRoutes({ db, cpu }: Services): Handlers {
  async function logoUrl(base64: string): Promise<string> {
    const reading = await cpu.run(logos, 'readLogo', Buffer.from(base64, 'base64'));
    if ('problem' in reading) throw new Refusal(400, 'bad-logo', reading.problem);
    return reading.url;
  }

  return {
    getFirm: ({ user }) => loadFirm(db, user.workspaceId),

    async updateFirm({ user, body: { name, logo } }) {
      const { workspaceId } = user;
      const set = { workspaceId, name, logo: typeof logo === 'string' ? await logoUrl(logo) : logo };
      await db.insert(firms).values(set).onConflictDoUpdate({ target: firms.workspaceId, set });
      await recordAudit(db, user, 'settings-changed', 'Nombre o logo del estudio');
      return loadFirm(db, workspaceId);
    },
  };
}
