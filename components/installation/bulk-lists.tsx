import { Form } from '@/components/common/form';
import { Loaded } from '@/components/common/loaded';
import { Section } from '@/components/common/section';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { InputField } from '@/components/ui/field';
import { Progress } from '@/components/ui/progress';
import { call } from '@/lib/client/api';
import { failureMessage } from '@/lib/client/api-error';
import { useAction } from '@/lib/client/use-action';
import { useResource } from '@/lib/client/use-resource';
import { formatCount } from '@/lib/domain/pesos';
import { formatInstant } from '@/lib/domain/santiago-time';

export function BulkLists() {
  const importing = useAction((body: FormData) => call('importBulkList', { body }), { describeFailure: null });
  return (
    <Loaded resource={useResource('getBulkLists', {})} what="las nóminas">
      {({ lists, progress, shared }) => (
        <Section
          title="Nóminas del SII"
          description="Con ellas Sereno completa un perfil y sabe si un proveedor cerró, sin consultar a nadie. Se descargan en sii.cl, en Estadísticas, «Nómina de personas jurídicas y empresas»."
        >
          <ul className="grid gap-1.5 text-[13px]">
            {lists.map(({ title, importedAt, taxpayers }) => (
              <li key={title}>
                <p className="font-medium first-letter:uppercase">{title}</p>
                <p className="caption">
                  {importedAt && taxpayers !== null
                    ? `${formatCount(taxpayers, 'contribuyente')}, importada el ${formatInstant(importedAt)}`
                    : 'Sin importar'}
                </p>
              </li>
            ))}
          </ul>
          {shared ? (
            <p className="caption">Este servidor atiende a varios estudios: las importa quien lo opera.</p>
          ) : (
            <Form onSubmit={(_, form) => importing.mutate(new FormData(form))}>
              <InputField
                label="Archivo de la nómina"
                hint="El ZIP, tal como lo entrega el SII."
                name="file"
                type="file"
              />
              {progress && (
                <div className="grid gap-1">
                  <p className="caption">{`${progress.stage}: ${progress.percent} %`}</p>
                  <Progress label={progress.stage} value={progress.percent} max={100} />
                </div>
              )}
              {importing.isError && <Alert variant="destructive">{failureMessage(importing.error)}</Alert>}
              {importing.data && (
                <Alert variant="success" className="whitespace-pre-line">
                  {importing.data.message}
                </Alert>
              )}
              <Button
                type="submit"
                variant="outline"
                className="justify-self-start"
                busy={importing.isPending || Boolean(progress)}
              >
                Importar la nómina
              </Button>
            </Form>
          )}
        </Section>
      )}
    </Loaded>
  );
}
