import { cpuModule } from '../../../infra/cpu/pool.ts';

export const engineTasks = cpuModule<typeof import('./tasks.ts')>(new URL('./tasks.js', import.meta.url));
