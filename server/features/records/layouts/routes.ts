import { createHash } from 'node:crypto';
import { now } from '../../../infra/clock.ts';
import { createMeter } from '../../../infra/cpu/meter.ts';
import { cpuModule } from '../../../infra/cpu/pool.ts';
import { hasId, inWorkspace } from '../../../infra/database/database.ts';
import { layouts } from '../../../infra/database/schema/records.ts';
import type { Routes } from '../../../infra/feature.ts';
import { notFound, Refusal } from '../../../infra/refusal.ts';
import { readingBudget } from '../../../tax/intake/index.ts';
import { faultOfLayout } from '../../../tax/intake/teaching.ts';
import { signatureOf } from '../../../tax/records/rcv/layout.ts';
import { recordAudit } from '../../accounts/index.ts';
import { withUpload } from '../files/receive.ts';
import { loadLayouts } from './store.ts';

const previewer = cpuModule<typeof import('./preview.ts')>(new URL('./preview.js', import.meta.url));

/** Every upload is compared with each. */
const MOST_LAYOUTS = 200;

export const layoutRoutes: Routes = ({ db, cpu }) => ({
  listLayouts: async ({ user }) => ({ layouts: await loadLayouts(db, user.workspaceId) }),

  previewLayout: (request) =>
    withUpload(request, async ({ files: [file], fields: { layout } }) => {
      const known = layout ? [layout] : await loadLayouts(db, request.user.workspaceId);
      const meter = file && createMeter(file.name, readingBudget(file.bytes));
      const shown = meter && (await cpu.read(previewer, 'preview', { ...file, layouts: known }, { meter }));
      if (!shown) throw new Refusal(422, 'not-a-table', 'El archivo no trae una tabla de documentos con sus títulos.');
      return shown;
    }),

  async saveLayout({ user, body: { name, ...layout } }) {
    const fault = faultOfLayout(layout);
    if (fault) throw new Refusal(400, 'invalid-layout', fault);
    const signature = signatureOf(layout.headings);
    const others = (await loadLayouts(db, user.workspaceId)).filter(
      ({ headings }) => signatureOf(headings) !== signature,
    );
    if (others.length >= MOST_LAYOUTS)
      throw new Refusal(409, 'too-many', `Ya hay ${MOST_LAYOUTS} formatos. Quita alguno en Configuración.`);
    const row = { name, layout, createdBy: user.name, createdAt: now() };
    await db.transaction(async (tx) => {
      await tx
        .insert(layouts)
        .values({
          ...row,
          workspaceId: user.workspaceId,
          signature: createHash('sha256').update(signature).digest('base64url'),
        })
        .onConflictDoUpdate({ target: [layouts.workspaceId, layouts.signature], set: row });
      await recordAudit(tx, user, 'layout-taught', name);
    });
    return { layouts: await loadLayouts(db, user.workspaceId) };
  },

  deleteLayout: ({ user, params }) =>
    db.transaction(async (tx) => {
      const [gone] = await tx
        .delete(layouts)
        .where(inWorkspace(layouts, user.workspaceId, hasId(layouts.id, params.id)))
        .returning();
      if (!gone) throw notFound('No se encontró el formato.');
      await recordAudit(tx, user, 'deletion', `Formato «${gone.name}»`);
      return { message: 'Formato quitado. Los archivos ya guardados no cambian.' };
    }),
});
