import { FEATURES, JOBS } from '../features/all.ts';
import { Refusal } from '../infra/refusal.ts';
import { startRuntime } from '../infra/runtime.ts';
import { readSettings } from '../infra/settings.ts';
import { drainOnSignal } from './stop-signals.ts';

export async function run(): Promise<void> {
  const settings = readSettings();
  if (!settings.databaseUrl)
    throw new Refusal(
      400,
      'needs-postgres',
      '«sereno worker» necesita PostgreSQL: define DATABASE_URL. Con la base integrada basta «sereno serve».',
    );
  const { services, runner, close } = await startRuntime(settings, JOBS);
  for (const feature of FEATURES) await feature.upgrade?.(services);
  await runner.work(services);
  drainOnSignal(services.log, async (patienceMs) => {
    await runner.stopWorking(patienceMs);
    await close();
  });
  console.log('Sereno está listo para ejecutar evaluaciones.');
}
