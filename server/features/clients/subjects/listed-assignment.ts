import { type Assignment, contactInput, type ListedDetails } from '../../../../lib/contracts/assignment.ts';
import { searchKey } from '../../../../lib/domain/search-key.ts';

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
export function listedAssignment(details: ListedDetails, members: readonly Member[]) {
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
