import { cpuModule } from '../../../infra/cpu/pool.ts';
import type { Routes } from '../../../infra/feature.ts';
import { Refusal } from '../../../infra/refusal.ts';
import { screenRuts } from './screen.ts';

const reader = cpuModule<typeof import('./read-pasted.ts')>(new URL('./read-pasted.js', import.meta.url));

export const screeningRoutes: Routes = ({ db, cpu }) => ({
  async readRutList({ body }) {
    const list = await cpu.run(reader, 'readPasted', body.text);
    if ('refusal' in list) throw new Refusal(422, 'not-a-list', list.refusal);
    return list;
  },

  screenRuts: async ({ user, body }) => ({ results: await screenRuts(db, user.workspaceId, body.ruts) }),
});
