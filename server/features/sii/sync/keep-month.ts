import type { Reading, Wanted } from '../../../../lib/sii/slots.ts';
import type { Exchange } from '../../../../lib/sii/transcript.ts';
import type { Miss } from '../../../../lib/sii/walk.ts';
import { createMeter } from '../../../infra/cpu/meter.ts';
import { cpuModule } from '../../../infra/cpu/pool.ts';
import type { Services } from '../../../infra/services.ts';
import { keepSiiNotices } from '../../clients/index.ts';
import { keepProposal } from '../proposals/store.ts';
import { type Keeper, keepRecords, type Month, type RecordsReading } from './keep-records.ts';
import type { PackedReading } from './pack-readings.ts';

const packing = cpuModule<typeof import('./pack-readings.ts')>(new URL('./pack-readings.js', import.meta.url));

const packingLimits = () => ({ meter: createMeter('La respuesta del SII', { ms: 120_000, bytes: 800 * 2 ** 20 }) });

/** Hands each reading to the feature that keeps it, and gives what was refused or is lacking. */
async function keep(services: Services, keeper: Keeper, month: Month, readings: PackedReading[]): Promise<Miss[]> {
  const { period } = month;
  const records: RecordsReading[] = [];
  for (const reading of readings) {
    if (reading.kind === 'proposal') await keepProposal(services.db, keeper.subject.id, period, reading.proposal);
    else if (reading.kind === 'notices') await keepSiiNotices(services, keeper.subject, reading.lists);
    else if (reading.kind !== 'failed') records.push(reading);
  }
  return [
    ...readings.flatMap(({ slot, failure }) => (failure ? [{ period, slot, kind: failure }] : [])),
    ...(records.length > 0 ? await keepRecords(services.db, keeper, month, records) : []),
  ];
}

/** A month that the server read. */
export async function keepReadings(services: Services, keeper: Keeper, { period, open }: Month, readings: Reading[]) {
  const input = { rut: keeper.subject.rut, period, open, readings };
  return keep(
    services,
    keeper,
    { period, open },
    await services.cpu.read(packing, 'packReadings', input, packingLimits()),
  );
}

/** A month that a browser read. */
export async function keepTranscripts(
  services: Services,
  keeper: Keeper,
  month: Month,
  transcripts: (Wanted & { exchanges: Exchange[] })[],
) {
  const input = { rut: keeper.subject.rut, ...month, transcripts };
  return keep(services, keeper, month, await services.cpu.read(packing, 'packTranscripts', input, packingLimits()));
}
