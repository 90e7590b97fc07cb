import { useState } from 'react';
import { Loaded } from '@/components/common/loaded';
import { Section } from '@/components/common/section';
import { Button } from '@/components/ui/button';
import { SelectField } from '@/components/ui/field';
import { call } from '@/lib/client/api';
import { useAction } from '@/lib/client/use-action';
import { useResource } from '@/lib/client/use-resource';
import type { InvitationList, Role } from '@/lib/contracts/auth';
import { formatInstant } from '@/lib/domain/santiago-time';
import { ROLE_LABELS } from '@/lib/domain/sign-in';
import { ShownOnce } from './shown-once';

/** Only the invitation just made has its `path`: the server keeps no link. */
function PendingInvitation({
  id,
  role,
  by,
  expiresAt,
  path,
}: InvitationList['invitations'][number] & { path?: string }) {
  const revocation = useAction(() => call('revokeInvitation', { params: { id } }), { done: 'Ese enlace ya no sirve.' });
  return (
    <li className="grid grid-cols-[1fr_auto] items-center gap-2 px-3 py-2">
      <p className="min-w-0 text-[13px] font-medium">
        Invitación de {ROLE_LABELS[role].toLowerCase()}
        <span className="caption block font-normal">
          La creó {by}. Vence el {formatInstant(expiresAt)}.
        </span>
      </p>
      <Button variant="outline" size="sm" busy={revocation.isPending} onClick={() => revocation.mutate()}>
        Anular
      </Button>
      {path && <ShownOnce label="Enlace de invitación" secret={path} />}
    </li>
  );
}

export function Invitations() {
  const [role, setRole] = useState<Role>('member');
  const invite = useAction((role: Role) => call('invite', { body: { role } }));
  return (
    <Section
      title="Invitar"
      description="Cada enlace sirve una vez. Quien lo abra creará su cuenta y verá toda la cartera."
    >
      <div className="grid grid-cols-[1fr_auto] items-end gap-2">
        <SelectField
          label="Rol"
          options={ROLE_LABELS}
          value={role}
          onChange={(chosen) => {
            setRole(chosen);
            invite.reset();
          }}
        />
        <Button busy={invite.isPending} onClick={() => invite.mutate(role)}>
          Crear enlace
        </Button>
      </div>
      <Loaded resource={useResource('listInvitations', {})} what="las invitaciones">
        {({ invitations }) =>
          invitations.length === 0 ? (
            <p className="caption">No hay invitaciones sin usar.</p>
          ) : (
            <ul aria-label="Invitaciones sin usar" className="divide-y rounded-md border">
              {invitations.map((pending) => (
                <PendingInvitation
                  key={pending.id}
                  {...pending}
                  path={pending.id === invite.data?.id ? invite.data.path : undefined}
                />
              ))}
            </ul>
          )
        }
      </Loaded>
    </Section>
  );
}
