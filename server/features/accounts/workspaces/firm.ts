import { type Firm, firm, firmUpdate } from '../../../../lib/contracts/firm.ts';
import { cpuModule } from '../../../infra/cpu/pool.ts';
import { type Db, inWorkspace } from '../../../infra/database/database.ts';
import { firms } from '../../../infra/database/schema/closing.ts';
import type { Api } from '../../../infra/http/api.ts';
import { Refusal } from '../../../infra/refusal.ts';
import type { Services } from '../../../infra/services.ts';
import { recordAudit } from '../audit/audit.ts';

const logos = cpuModule<typeof import('../../../reports/client/logo.ts')>(
  new URL('../../../reports/client/logo.js', import.meta.url),
);

export async function loadFirm(db: Db, workspaceId: string): Promise<Firm> {
  const [row] = await db.select().from(firms).where(inWorkspace(firms, workspaceId));
  return { name: row?.name ?? null, logo: row?.logo ?? null };
}

export function firmRoutes(api: Api, { db, cpu }: Services): void {
  const path = '/api/settings/firm';
  const described = { tags: ['workspace'], response: { 200: firm } };

  async function logoUrl(base64: string): Promise<string> {
    const reading = await cpu.run(logos, 'readLogo', Buffer.from(base64, 'base64'));
    if ('problem' in reading) throw new Refusal(400, 'bad-logo', reading.problem);
    return reading.url;
  }

  api.get(path, { schema: { ...described, summary: "The firm's name and logo" } }, ({ user }) =>
    loadFirm(db, user.workspaceId),
  );

  api.patch(
    path,
    { config: { access: 'admin' }, schema: { ...described, summary: "Set the firm's name or logo", body: firmUpdate } },
    async ({ user, body: { name, logo } }) => {
      const { workspaceId } = user;
      const set = { workspaceId, name, logo: typeof logo === 'string' ? await logoUrl(logo) : logo };
      await db.insert(firms).values(set).onConflictDoUpdate({ target: firms.workspaceId, set });
      await recordAudit(db, user, 'settings-changed', 'Nombre o logo del estudio');
      return loadFirm(db, workspaceId);
    },
  );
}
