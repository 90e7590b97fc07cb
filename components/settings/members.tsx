import { faUserMinus } from '@fortawesome/free-solid-svg-icons';
import { useState } from 'react';
import { ConfirmDialog } from '@/components/common/confirm-dialog';
import { Loaded } from '@/components/common/loaded';
import { Section } from '@/components/common/section';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { useMembers, useRemoveMember } from '@/lib/client/queries/settings';
import { useIsAdmin, useSession } from '@/lib/client/stores/session';
import type { MemberList } from '@/lib/contracts/auth';
import { ROLE_LABELS } from '@/lib/domain/sign-in';
import { Invitations } from './invitations';

export function Members() {
  const isAdmin = useIsAdmin();
  const ownId = useSession((state) => state.user?.id);
  const [leaving, setLeaving] = useState<MemberList['members'][number] | null>(null);
  const removal = useRemoveMember();
  return (
    <>
      <Section title="Integrantes" flush>
        <Loaded resource={useMembers()} what="el equipo" inset>
          {({ members }) => (
            <ul>
              {members.map((member) => (
                <li key={member.id} className="flex items-center gap-2 border-t px-3 py-2 sm:px-4">
                  <p className="min-w-0 flex-1 font-medium">
                    {member.name} {member.id === ownId && <span className="caption font-normal">(tú)</span>}
                    <span className="caption block font-normal">{member.email}</span>
                  </p>
                  <Badge variant={member.role === 'admin' ? 'default' : 'secondary'}>{ROLE_LABELS[member.role]}</Badge>
                  {isAdmin && member.id !== ownId && (
                    <Button
                      variant="ghost"
                      size="icon-sm"
                      icon={faUserMinus}
                      aria-label={`Quitar a ${member.name}`}
                      onClick={() => setLeaving(member)}
                    />
                  )}
                </li>
              ))}
            </ul>
          )}
        </Loaded>
      </Section>
      {isAdmin && <Invitations />}
      {leaving && (
        <ConfirmDialog
          title={`¿Quitar a ${leaving.name}?`}
          description="Perderá el acceso de inmediato, y se anularán las invitaciones sin usar, por si guarda alguna. Lo que subió y evaluó se conserva, y sus clientes quedarán «Sin responsable»."
          action="Quitar"
          busy={removal.isPending}
          onConfirm={() => removal.mutate(leaving.id, { onSuccess: () => setLeaving(null) })}
          onClose={() => setLeaving(null)}
        />
      )}
    </>
  );
}
