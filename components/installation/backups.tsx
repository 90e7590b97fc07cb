import { type ReactNode, useState } from 'react';
import { Form, Submit } from '@/components/common/form';
import { Loaded } from '@/components/common/loaded';
import { Section } from '@/components/common/section';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { InputField } from '@/components/ui/field';
import { call } from '@/lib/client/api';
import { saveFile } from '@/lib/client/queries/exports';
import { useAction } from '@/lib/client/use-action';
import { useResource } from '@/lib/client/use-resource';
import type { BackupState } from '@/lib/contracts/installation';
import { BACKUP_DAYS } from '@/lib/domain/backups';
import { formatInstant } from '@/lib/domain/santiago-time';

function LastBackup({ folder, lastAt, failure, overdue }: NonNullable<BackupState['first']>) {
  return (
    <>
      <p className={overdue ? 'font-medium text-warning' : 'font-medium'}>
        {lastAt ? `Último respaldo comprobado: ${formatInstant(lastAt)}` : 'Aún no hay ningún respaldo.'}
      </p>
      <p className="caption break-all select-all">{folder}</p>
      {failure && <Alert variant="warning">El último intento falló. {failure}</Alert>}
    </>
  );
}

interface AskPasswordProps {
  title: string;
  description: string;
  action: string;
  run(field: (name: string) => string): Promise<void>;
  onClose(): void;
  children?: ReactNode;
}

function AskPassword({ action, run, children, ...dialog }: AskPasswordProps) {
  const submit = useAction(run, { describeFailure: null });
  return (
    <Dialog {...dialog}>
      <Form onSubmit={(field) => submit.mutate(field)}>
        {children}
        <InputField label="Tu contraseña" name="password" type="password" autoComplete="current-password" />
        <Submit of={submit}>{action}</Submit>
      </Form>
    </Dialog>
  );
}

/** On the page and not in a dialog, which a stray Escape would close for good. */
function RecoveryKey({ recoveryKey, onKept }: { recoveryKey: string; onKept(): void }) {
  const asFile = new File([`${recoveryKey}\n`], 'sereno-clave-de-recuperacion.txt');
  return (
    <Alert variant="warning">
      <p>
        <strong className="font-semibold">Guarda esta clave de recuperación: no se vuelve a mostrar.</strong> Sin ella
        esas copias no se abren. Imprímela o guárdala fuera de este equipo y de esa carpeta.
      </p>
      <code className="my-2 block font-mono text-xs break-all select-all">{recoveryKey}</code>
      <div className="flex flex-wrap gap-2">
        <Button size="sm" variant="outline" onClick={() => saveFile(asFile)}>
          Descargar la clave
        </Button>
        <Button size="sm" onClick={onKept}>
          Ya la guardé
        </Button>
      </div>
    </Alert>
  );
}

function SecondFolder({ second }: Pick<BackupState, 'second'>) {
  const [choosing, setChoosing] = useState(false);
  const [recoveryKey, setRecoveryKey] = useState<string>();
  const forget = useAction(() => call('forgetSecondFolder', {}));
  return (
    <Section
      title="Segunda carpeta"
      description="Si este equipo se pierde, sus respaldos también. Elige una carpeta sincronizada o de otro disco: recibe cada respaldo, cifrado y con las claves tributarias."
    >
      {second && <LastBackup {...second} />}
      {recoveryKey ? (
        <RecoveryKey recoveryKey={recoveryKey} onKept={() => setRecoveryKey(undefined)} />
      ) : (
        <div className="flex flex-wrap gap-2">
          <Button variant={second ? 'outline' : undefined} onClick={() => setChoosing(true)}>
            {second ? 'Cambiar la carpeta o la clave' : 'Elegir una carpeta'}
          </Button>
          {second && (
            <Button variant="outline" busy={forget.isPending} onClick={() => forget.mutate()}>
              Dejar de copiar
            </Button>
          )}
        </div>
      )}
      {choosing && (
        <AskPassword
          title="Segunda carpeta"
          description={`Sereno hace ahí una primera copia y te da su clave de recuperación.${second ? ' Las copias anteriores quedan donde están, con su clave.' : ''}`}
          action="Copiar ahí"
          onClose={() => setChoosing(false)}
          run={async (field) => {
            const body = { folder: field('folder'), password: field('password') };
            setRecoveryKey((await call('chooseSecondFolder', { body })).recoveryKey);
            setChoosing(false);
          }}
        >
          <InputField
            label="Ruta de la carpeta"
            hint="En el equipo donde corre Sereno, como C:\Users\Ana\OneDrive\Respaldos"
            name="folder"
            defaultValue={second?.folder}
            spellCheck={false}
          />
        </AskPassword>
      )}
    </Section>
  );
}

export function Backups() {
  const [downloading, setDownloading] = useState(false);
  const backUp = useAction(() => call('backUpNow', {}));
  return (
    <Loaded resource={useResource('getBackups', {})} what="los respaldos">
      {({ first, second, shared }) =>
        shared ? (
          <Alert>Este servidor atiende a varios estudios: sus respaldos los hace quien lo opera.</Alert>
        ) : (
          <>
            <Section
              title="Respaldos"
              description={
                first
                  ? `Sereno hace uno al día y lo comprueba. Guarda los de la última semana y uno de cada semana anterior: un cliente eliminado sigue en ellos hasta ${BACKUP_DAYS} días.`
                  : 'Los datos están en PostgreSQL: sus respaldos diarios son de quien opera esa base.'
              }
            >
              {first && <LastBackup {...first} />}
              <div className="flex flex-wrap gap-2">
                {first && (
                  <Button variant="outline" busy={backUp.isPending} onClick={() => backUp.mutate()}>
                    Respaldar ahora
                  </Button>
                )}
                <Button variant="outline" onClick={() => setDownloading(true)}>
                  Descargar un respaldo
                </Button>
              </div>
            </Section>
            {first && <SecondFolder second={second} />}
            {downloading && (
              <AskPassword
                title="Descargar un respaldo"
                description="Tiene todos los datos tributarios, sin cifrar: guárdalo bien. Al restaurarlo en otro equipo hay que ingresar de nuevo las claves tributarias."
                action="Descargar"
                onClose={() => setDownloading(false)}
                run={async (field) => {
                  saveFile(await call('downloadBackup', { body: { password: field('password') } }));
                  setDownloading(false);
                }}
              />
            )}
          </>
        )
      }
    </Loaded>
  );
}
