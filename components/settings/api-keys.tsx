import { useState } from 'react';
import { ConfirmDialog } from '@/components/common/confirm-dialog';
import { Form } from '@/components/common/form';
import { Loaded } from '@/components/common/loaded';
import { Section } from '@/components/common/section';
import { Button } from '@/components/ui/button';
import { InputField, SelectField } from '@/components/ui/field';
import { call, ignoreIfGone } from '@/lib/client/api';
import { useServerUrl } from '@/lib/client/current-host';
import { pathOf } from '@/lib/client/request';
import { useAction } from '@/lib/client/use-action';
import { useResource } from '@/lib/client/use-resource';
import { formatInstant } from '@/lib/domain/santiago-time';
import { KEY_SCOPE_LABELS } from '@/lib/domain/sign-in';
import { ShownOnce } from './shown-once';

export function AssistantGuide() {
  const serverUrl = useServerUrl();
  return (
    <Section
      title="Tu asistente de IA"
      description="Un asistente que admita MCP puede responder quién debe, por qué y qué queda del mes. Solo lee."
    >
      <ol className="grid list-decimal gap-1.5 pl-5 text-[13px] marker:font-semibold marker:text-primary">
        <li>Crea una llave con el permiso «Solo leer».</li>
        <li>
          En el asistente, agrega un servidor MCP de tipo HTTP con la dirección{' '}
          <code className="wrap-anywhere select-all">
            {serverUrl}
            {pathOf('mcp')}
          </code>
        </li>
        <li>
          Agrega el encabezado <code>Authorization</code>, con la palabra <code>Bearer</code>, un espacio y la llave.
        </li>
      </ol>
      <p className="caption">Lo que el asistente lea de tus clientes llega a la empresa que lo ofrece.</p>
    </Section>
  );
}

export function ApiKeys() {
  const [scope, setScope] = useState<keyof typeof KEY_SCOPE_LABELS>('read');
  const [revoking, setRevoking] = useState<{ id: string; name: string }>();
  const [name, setName] = useState('');
  const creation = useAction(() => call('createApiKey', { body: { name, scope } }), { onSuccess: () => setName('') });

  return (
    <Section
      title="Llaves de API"
      description="Con una llave, otro programa actúa a tu nombre sobre toda la cartera. No alcanza las claves tributarias, las cuentas, los respaldos ni otras llaves."
    >
      <Form className="grid-cols-[1fr_auto] items-end gap-2" onSubmit={() => creation.mutate()}>
        <InputField
          label="Nombre de la llave"
          className="col-span-2"
          value={name}
          onChange={({ target }) => setName(target.value)}
          maxLength={80}
          placeholder="Para qué programa es"
        />
        <SelectField label="Permiso" options={KEY_SCOPE_LABELS} value={scope} onChange={setScope} />
        <Button type="submit" busy={creation.isPending}>
          Crear llave
        </Button>
      </Form>
      <Loaded resource={useResource('listApiKeys', {})} what="tus llaves">
        {({ keys }) =>
          keys.length === 0 ? (
            <p className="caption">No tienes llaves.</p>
          ) : (
            <ul aria-label="Tus llaves" className="divide-y rounded-md border">
              {keys.map((key) => (
                <li key={key.id} className="grid grid-cols-[1fr_auto] items-center gap-2 px-3 py-2">
                  <p className="min-w-0 text-[13px] font-medium wrap-anywhere">
                    {key.name}
                    <span className="caption block font-normal">
                      {KEY_SCOPE_LABELS[key.scope]}.{' '}
                      {key.lastUsedAt ? `Se usó el ${formatInstant(key.lastUsedAt)}.` : 'Aún no se usa.'}
                    </span>
                  </p>
                  <Button variant="outline" size="sm" onClick={() => setRevoking(key)}>
                    Revocar
                  </Button>
                  {key.id === creation.data?.id && <ShownOnce label="Texto de la llave" secret={creation.data.key} />}
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
      {revoking && (
        <ConfirmDialog
          title={`¿Revocar «${revoking.name}»?`}
          description="El programa que la usa perderá el acceso de inmediato."
          action="Revocar"
          run={() => call('revokeApiKey', { params: { id: revoking.id } }).catch(ignoreIfGone)}
          onClose={() => setRevoking(undefined)}
        />
      )}
    </Section>
  );
}
