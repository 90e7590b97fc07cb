import { useState } from 'react';
import { Form } from '@/components/common/form';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { InputField } from '@/components/ui/field';
import { hostMessage } from '@/lib/client/api-error';
import { useServerUrl } from '@/lib/client/current-host';
import type { ExtensionHost } from '@/lib/client/host';
import { refreshDataSoon } from '@/lib/client/query-client';

export function ServerAddress({ extension }: { extension: ExtensionHost }) {
  const serverUrl = useServerUrl();
  const [editing, setEditing] = useState(false);
  const [error, setError] = useState<string | null>(null);

  // Not a mutation: that would start a tick later, and the permission prompt needs the click's gesture.
  const change = (address: string) =>
    extension.changeServer(address).then(
      () => {
        setEditing(false);
        setError(null);
        refreshDataSoon();
      },
      (failure) => setError(hostMessage(failure)),
    );

  if (!editing)
    return (
      <p className="caption text-center">
        Servidor: {serverUrl}{' '}
        <button type="button" aria-label="Cambiar servidor" className="link" onClick={() => setEditing(true)}>
          Cambiar
        </button>
      </p>
    );
  return (
    <Card className="p-4">
      <Form onSubmit={(field) => change(field('address').trim())}>
        <InputField
          label="Dirección del servidor"
          error={error}
          hint="El navegador te pedirá permiso para conectarse a ella."
          name="address"
          type="url"
          defaultValue={serverUrl}
          autoFocus
        />
        <div className="flex justify-end gap-2">
          <Button variant="ghost" onClick={() => setEditing(false)}>
            Cancelar
          </Button>
          <Button type="submit" variant="outline">
            Usar este servidor
          </Button>
        </div>
      </Form>
    </Card>
  );
}
