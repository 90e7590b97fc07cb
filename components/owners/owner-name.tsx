import { NO_OWNER } from '@/lib/client/queries/assignment';
import { useMembers } from '@/lib/client/queries/settings';

/** Someone who works alone is not told that a client has no owner. */
export function OwnerName({ id }: { id: string | null }) {
  const members = useMembers().data?.members ?? [];
  const name = id ? members.find((member) => member.id === id)?.name : members.length > 1 && NO_OWNER;
  return name && <span>{name}</span>;
}
