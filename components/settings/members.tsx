import { faKey, faMobileScreen, faUserMinus } from '@fortawesome/free-solid-svg-icons';
import { useState } from 'react';
import { ConfirmDialog } from '@/components/common/confirm-dialog';
import { Loaded } from '@/components/common/loaded';
import { Section } from '@/components/common/section';
import { Badge } from '@/components/ui/badge';
import { Menu } from '@/components/ui/menu';
import { Switch } from '@/components/ui/switch';
import { call, ignoreIfGone } from '@/lib/client/api';
import { useMembers, useUpdateWorkspace, useWorkspaceSettings } from '@/lib/client/queries/settings';
import { useIsAdmin, useSession } from '@/lib/client/stores/session';
import { useAction } from '@/lib/client/use-action';
import type { MemberList } from '@/lib/contracts/auth';
import { formatInstant } from '@/lib/domain/santiago-time';
import { ROLE_LABELS } from '@/lib/domain/sign-in';
import { Invitations } from './invitations';
import { ShownOnce } from './shown-once';

function Member({ id, name, email, role, createdAt, hasSecondFactor }: MemberList['members'][number]) {
  const isAdmin = useIsAdmin();
  const isOwn = useSession((state) => state.user?.id === id);
  const [asking, setAsking] = useState<'removal' | 'reset'>();
  const close = () => setAsking(undefined);

  const link = useAction(() => call('createResetLink', { params: { id } }));

  return (
    <li className="grid grid-cols-[1fr_auto] items-center gap-2 border-t px-3 py-2 sm:px-4">
      <p className="min-w-0 font-medium wrap-anywhere">
        {name} {isOwn && <span className="caption font-normal">(tú) </span>}
        <Badge variant={role === 'admin' ? 'default' : 'secondary'}>{ROLE_LABELS[role]}</Badge>{' '}
        {hasSecondFactor && <Badge variant="success">Dos pasos</Badge>}
        <span className="caption block font-normal">{email}</span>
        <span className="caption block font-normal">Se unió el {formatInstant(createdAt)}</span>
      </p>
      {isAdmin && !isOwn && (
        <Menu
          busy={link.isPending}
          items={[
            { label: 'Enlace para cambiar su contraseña', icon: faKey, onSelect: () => link.mutate() },
            {
              label: 'Quitar su verificación en dos pasos',
              icon: faMobileScreen,
              disabled: !hasSecondFactor,
              onSelect: () => setAsking('reset'),
            },
            { label: 'Quitar del equipo', icon: faUserMinus, onSelect: () => setAsking('removal') },
          ]}
        />
      )}
      {link.data && <ShownOnce label="Enlace para su contraseña: sirve una vez, por un día" secret={link.data.path} />}
      {asking === 'reset' && (
        <ConfirmDialog
          title={`¿Quitar la verificación de ${name}?`}
          description="Se cerrarán sus sesiones, y podrá entrar solo con su contraseña para activarla de nuevo. Antes confirma que te lo pidió esa persona."
          action="Quitar la verificación"
          run={() => call('resetSecondFactor', { params: { id } })}
          onClose={close}
        />
      )}
      {asking === 'removal' && (
        <ConfirmDialog
          title={`¿Quitar a ${name}?`}
          description="Perderá el acceso de inmediato, también el de sus llaves de API, y se anularán las invitaciones sin usar, por si guarda alguna. Lo que subió y evaluó se conserva, y sus clientes quedarán «Sin responsable»."
          action="Quitar"
          run={() => call('removeMember', { params: { id } }).catch(ignoreIfGone)}
          done="Ya no tiene acceso."
          onClose={close}
        />
      )}
    </li>
  );
}

function Requirement() {
  const required = useWorkspaceSettings().data?.requiresSecondFactor;
  const update = useUpdateWorkspace();
  return (
    <div className="border-t px-3 py-3 sm:px-4">
      <Switch
        label="Exigir la verificación en dos pasos"
        hint="A quien no la tenga se le cierran las sesiones, y sus llaves de API esperan hasta que la active."
        checked={required ?? false}
        disabled={required === undefined}
        onCheckedChange={(requiresSecondFactor) => update.mutate({ requiresSecondFactor })}
      />
    </div>
  );
}

export function Members() {
  const isAdmin = useIsAdmin();
  return (
    <>
      <Section title="Integrantes" flush>
        <Loaded resource={useMembers()} what="el equipo" inset>
          {({ members }) => (
            <ul>
              {members.map((member) => (
                <Member key={member.id} {...member} />
              ))}
            </ul>
          )}
        </Loaded>
        {isAdmin && <Requirement />}
      </Section>
      {isAdmin && <Invitations />}
    </>
  );
}
