import { eq, inArray } from 'drizzle-orm';
import type { ScreenedRut } from '../../../../lib/contracts/screening.ts';
import { groupBy } from '../../../../lib/domain/group-by.ts';
import { type Rut, readRut, rutBody } from '../../../../lib/domain/rut.ts';
import { cpuModule } from '../../../infra/cpu/pool.ts';
import { type Db, inWorkspace } from '../../../infra/database/database.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import type { Routes } from '../../../infra/feature.ts';
import { Refusal } from '../../../infra/refusal.ts';
import { displayName, listedNames, registryState, selectClients, toRiskSubject } from '../../clients/index.ts';
import { buyersFrom } from '../files/suppliers.ts';

async function clientsAmong(db: Db, workspaceId: string, ruts: Rut[]): Promise<Map<Rut, ScreenedRut['subject']>> {
  const rows = await selectClients(db).where(
    inWorkspace(riskSubjects, workspaceId, eq(riskSubjects.sample, false), inArray(riskSubjects.rut, ruts)),
  );
  return new Map(rows.map((client) => [client.subject.rut, toRiskSubject(client)]));
}

/** One result for each input, in order. */
export async function screenRuts(db: Db, workspaceId: string, inputs: readonly string[]): Promise<ScreenedRut[]> {
  const readings = inputs.map((input) => ({ input, reading: readRut(input) }));
  const ruts = [...new Set(readings.flatMap(({ reading }) => (reading.ok ? reading.rut : [])))];
  const bodies = ruts.map(rutBody);
  const lists = await registryState(db);
  const listed = await listedNames(db, lists, bodies);
  const clients = await clientsAmong(db, workspaceId, ruts);
  const buyers = groupBy(await buyersFrom(db, workspaceId, bodies), ({ supplier }) => supplier);

  const absent = {
    state: lists.names || lists.companies ? 'not-listed' : 'no-list',
    name: null,
    closedOn: null,
  } as const;
  return readings.map(({ input, reading }) => {
    if (!reading.ok) return { input, rut: null, message: reading.message, subject: null, registry: absent, buyers: [] };
    const { rut } = reading;
    const entry = listed.get(rutBody(rut));
    return {
      input,
      rut,
      message: null,
      subject: clients.get(rut) ?? null,
      registry: entry
        ? { state: entry.endOfActivities ? 'closed' : 'active', name: entry.name, closedOn: entry.endOfActivities }
        : absent,
      buyers: (buyers.get(rutBody(rut)) ?? []).map((buyer) => ({
        id: buyer.id,
        name: displayName(buyer),
        vat: buyer.vat,
      })),
    };
  });
}

const reader = cpuModule<typeof import('./read-pasted.ts')>(new URL('./read-pasted.js', import.meta.url));

export const screeningRoutes: Routes = ({ db, cpu }) => ({
  async readRutList({ body }) {
    const list = await cpu.run(reader, 'readPasted', body.text);
    if ('refusal' in list) throw new Refusal(422, 'not-a-list', list.refusal);
    return list;
  },

  screenRuts: async ({ user, body }) => ({ results: await screenRuts(db, user.workspaceId, body.ruts) }),
});
