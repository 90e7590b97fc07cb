import { faCopy, faUserMinus } from '@fortawesome/free-solid-svg-icons';
import { useState } from 'react';
import { ConfirmDialog } from '@/components/common/confirm-dialog';
import { Loaded } from '@/components/common/loaded';
import { Section } from '@/components/common/section';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { SelectField } from '@/components/ui/select-field';
import { useInvite, useMembers, useRemoveMember } from '@/lib/client/queries/settings';
import { useIsAdmin, useSession } from '@/lib/client/stores/session';
import { toast } from '@/lib/client/stores/toasts';
import { useServerUrl } from '@/lib/client/use-server-url';
import type { MemberList, Role } from '@/lib/contracts/auth';
import { formatInstant } from '@/lib/domain/santiago-time';

const ROLES: Record<Role, string> = { member: 'Analista', admin: 'Administrador' };

async function copy(text: string) {
  try {
    await navigator.clipboard.writeText(text);
    toast.default('Enlace copiado.');
  } catch {
    toast.warning('El navegador no dejó copiarlo. Selecciónalo y cópialo tú.');
  }
}

function Invite() {
  const [role, setRole] = useState<Role>('member');
  const invite = useInvite();
  const link = `${useServerUrl()}${invite.data?.path}`;
  return (
    <Section title="Invitar" description="Quien abra el enlace creará su cuenta y verá toda la cartera.">
      <div className="grid grid-cols-[1fr_auto] items-end gap-2">
        <SelectField label="Rol" options={ROLES} value={role} onChange={setRole} />
        <Button busy={invite.isPending} onClick={() => invite.mutate(role)}>
          Crear enlace
        </Button>
      </div>
      {invite.data && (
        <Field
          label="Enlace de invitación"
          hint={`Sirve una sola vez, hasta el ${formatInstant(invite.data.expiresAt)}.`}
        >
          {(control) => (
            <div className="flex gap-2">
              <Input {...control} readOnly value={link} onFocus={({ target }) => target.select()} />
              <Button variant="outline" icon={faCopy} onClick={() => copy(link)}>
                Copiar
              </Button>
            </div>
          )}
        </Field>
      )}
    </Section>
  );
}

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
                  <Badge variant={member.role === 'admin' ? 'default' : 'secondary'}>{ROLES[member.role]}</Badge>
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
      {isAdmin && <Invite />}
      {leaving && (
        <ConfirmDialog
          title={`¿Quitar a ${leaving.name}?`}
          description="Perderá el acceso de inmediato. Lo que subió y evaluó se conserva."
          action="Quitar"
          busy={removal.isPending}
          onConfirm={() => removal.mutate(leaving.id, { onSuccess: () => setLeaving(null) })}
          onClose={() => setLeaving(null)}
        />
      )}
    </>
  );
}
