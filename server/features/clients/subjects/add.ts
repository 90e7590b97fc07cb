import { randomUUID } from 'node:crypto';
import { eq, inArray } from 'drizzle-orm';
import { type Rut, rutBody } from '../../../../lib/domain/rut.ts';
import { searchKey } from '../../../../lib/domain/search-key.ts';
import type { SubjectType, TaxpayerProfile } from '../../../../lib/domain/taxpayer-profile.ts';
import { type Db, inWorkspace, lockInTransaction } from '../../../infra/database/database.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import { Refusal } from '../../../infra/refusal.ts';
import type { Services } from '../../../infra/services.ts';
import { assertWithinQuota } from '../../accounts/index.ts';
import { registryProfiles } from '../registry/look-ups.ts';
import { openStandings } from '../standings/write.ts';
import { claveColumns } from './credentials.ts';
import { knownOf } from './profile.ts';
import { displayName, nameWithRut, type SubjectRow } from './subject.ts';

export interface NewSubject extends Partial<TaxpayerProfile> {
  rut: Rut;
  clave?: string | null;
}

type Adding = Pick<Services, 'settings' | 'secrets'>;

/** The SII numbers legal entities from 50 million; people, foreign investors included, stay below 46 million. */
function typeByRut(rut: Rut): SubjectType | null {
  const body = rutBody(rut);
  return body >= 50_000_000 ? 'company' : body < 46_000_000 ? 'individual' : null;
}

/** Adds those not yet in the portfolio, each filled in from the bulk lists. The RUTs must differ from one another. */
export async function addSubjects(
  tx: Db,
  { settings, secrets }: Adding,
  workspaceId: string,
  subjects: readonly NewSubject[],
  { sample = false } = {},
): Promise<{ added: SubjectRow[]; existing: SubjectRow[] }> {
  await lockInTransaction(tx, `portfolio ${workspaceId}`);
  const ruts = subjects.map(({ rut }) => rut);
  const existing = await tx
    .select()
    .from(riskSubjects)
    .where(inWorkspace(riskSubjects, workspaceId, eq(riskSubjects.sample, sample), inArray(riskSubjects.rut, ruts)));
  const taken = new Set(existing.map(({ rut }) => rut));
  const fresh = subjects.filter(({ rut }) => !taken.has(rut));
  if (!fresh.length) return { added: [], existing };
  if (!sample) await assertWithinQuota(tx, settings, workspaceId, 'riskSubjects', fresh.length);

  const listed = sample ? undefined : await registryProfiles(tx, ruts.map(rutBody));
  const rows = fresh.map(({ rut, clave, ...profile }) => {
    const id = randomUUID();
    const given = knownOf(profile);
    const known = { riskSubjectType: typeByRut(rut), ...knownOf(listed?.get(rutBody(rut)) ?? {}), ...given };
    const nameKey = searchKey(displayName({ rut, name: known.name ?? null }));
    const credentials = clave && !sample ? claveColumns(secrets, id, clave) : {};
    return { id, workspaceId, rut, sample, nameKey, editedFields: Object.keys(given), ...known, ...credentials };
  });
  const added = await tx.insert(riskSubjects).values(rows).returning();
  await openStandings(tx, added);
  return { added, existing };
}

/** Refuses a RUT that is already there with a 409 that carries its id. Samples and real taxpayers never meet. */
export async function addSubject(
  tx: Db,
  services: Adding,
  workspaceId: string,
  subject: NewSubject,
  options: { sample?: boolean } = {},
): Promise<SubjectRow> {
  const { added, existing } = await addSubjects(tx, services, workspaceId, [subject], options);
  const [twin] = existing;
  if (twin) throw new Refusal(409, 'duplicate', `${nameWithRut(twin)} ya está en tu cartera.`, { id: twin.id });
  return added[0] as SubjectRow;
}
