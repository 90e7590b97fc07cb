import { eq, sql } from 'drizzle-orm';
import { type Assignment, contactInput, type ListedDetails } from '../../../../lib/contracts/assignment.ts';
import type { AddedSubjects, AddSubjectsRequest } from '../../../../lib/contracts/risk-subject.ts';
import { type Rut, readRut } from '../../../../lib/domain/rut.ts';
import { searchKey } from '../../../../lib/domain/search-key.ts';
import { riskSubjects } from '../../../infra/database/schema/portfolio.ts';
import type { Services } from '../../../infra/services.ts';
import { listMembers } from '../../accounts/index.ts';
import { addSubjects, type NewSubject } from './add.ts';
import { fillProfile } from './profile.ts';

interface Member {
  id: string;
  name: string;
  email: string;
}

/** By e-mail or whole name, else by some of the name's words. */
function membersCalled(written: string, members: readonly Member[]): Member[] {
  const key = searchKey(written);
  const exact = members.filter(({ name, email }) => [searchKey(name), searchKey(email)].includes(key));
  const hasWords = ({ name }: Member) => key.split(' ').every((word) => searchKey(name).split(' ').includes(word));
  return exact.length > 0 ? exact : members.filter(hasWords);
}

/** What a list's columns set. A cell that is empty or wrong changes nothing, and a wrong one says why. */
function listedAssignment(details: ListedDetails, members: readonly Member[]) {
  const set: Partial<Assignment> = {};
  const warnings: string[] = [];
  if (details.owner) {
    const [member, namesake] = membersCalled(details.owner, members);
    if (member && !namesake) set.ownerId = member.id;
    else if (member)
      warnings.push(`«${details.owner}»: en el equipo hay más de una persona con ese nombre. Usa su correo.`);
    else warnings.push(`«${details.owner}» no es parte del equipo, así que no quedó como responsable.`);
  }
  for (const field of contactInput.keyof().options) {
    const { data, error } = contactInput.shape[field].safeParse(details[field] ?? null);
    if (error) warnings.push(`«${details[field]}»: ${error.issues[0]?.message}`);
    else if (data) set[field] = data;
  }
  return { set, warnings };
}

type Result = AddedSubjects['results'][number];

/** A statement takes at most 65,535 parameters. */
const SUBJECTS_PER_STATEMENT = 1000;

/**
 * Adds every valid RUT or, past the plan's quota, none. It names a client that has no name, and sets the owners and
 * contacts that it is given. Results keep the request's order.
 */
export async function addMany(
  services: Services,
  workspaceId: string,
  { subjects }: AddSubjectsRequest,
): Promise<AddedSubjects> {
  const members = await listMembers(services.db, workspaceId);
  const readings = subjects.map((subject) => ({
    ...subject,
    reading: readRut(subject.rut),
    ...listedAssignment(subject, members),
  }));
  const distinct = new Map<Rut, NewSubject>();
  for (const { reading, name } of readings)
    if (reading.ok) distinct.set(reading.rut, { rut: reading.rut, name: distinct.get(reading.rut)?.name || name });

  const wanted = [...distinct.values()];
  const ids = new Map<Rut, string>();
  const fresh = new Set<Rut>();
  await services.db.transaction(async (tx) => {
    for (let from = 0; from < wanted.length; from += SUBJECTS_PER_STATEMENT) {
      const some = wanted.slice(from, from + SUBJECTS_PER_STATEMENT);
      const { added, existing } = await addSubjects(tx, services, workspaceId, some);
      for (const { rut, id } of [...added, ...existing]) ids.set(rut, id);
      for (const { rut } of added) fresh.add(rut);
      for (const { id, rut } of existing.filter(({ name }) => name === null))
        await fillProfile(tx, id, { name: distinct.get(rut)?.name }, { onlyEmpty: true });
    }
    for (const { reading, set } of readings) {
      const id = reading.ok && ids.get(reading.rut);
      if (id && Object.keys(set).length > 0) await tx.update(riskSubjects).set(set).where(eq(riskSubjects.id, id));
    }
  });

  // Until the next routine vacuum, the list would be planned for the small table that this was.
  if (fresh.size >= SUBJECTS_PER_STATEMENT) await services.db.execute(sql`vacuum analyze ${riskSubjects}`);

  const results = readings.map(({ rut, reading, warnings }): Result => {
    if (!reading.ok) return { rut, outcome: 'refused', id: null, message: reading.message };
    const known = { rut: reading.rut, id: ids.get(reading.rut) ?? null, ...(warnings.length > 0 && { warnings }) };
    return fresh.delete(reading.rut)
      ? { ...known, outcome: 'added', message: null }
      : { ...known, outcome: 'existing', message: 'Ya está en tu cartera.' };
  });
  return { results };
}
