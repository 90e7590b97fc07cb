import { Form } from '@/components/common/form';
import { Loaded } from '@/components/common/loaded';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { TextareaField } from '@/components/ui/field';
import { call } from '@/lib/client/api';
import { failureMessage } from '@/lib/client/api-error';
import { closeDialog } from '@/lib/client/stores/dialogs';
import { useAction } from '@/lib/client/use-action';
import { useResource } from '@/lib/client/use-resource';
import type { RutList } from '@/lib/contracts/screening';
import { ScreeningResults } from './screening-results';

/** `listed` comes from an uploaded list; without it, the analyst pastes one. */
export default function ScreeningDialog({ listed }: { listed?: RutList }) {
  const reading = useAction((text: string) => call('readRutList', { body: { text } }), { describeFailure: null });
  const list = listed ?? reading.data;
  const screening = useResource('screenRuts', list ? { body: { ruts: list.ruts.map(({ rut }) => rut) } } : null);

  return (
    <Dialog
      wide
      title="Revisar una lista"
      description="Mira cuáles son válidos, cuáles ya son tus clientes, quién terminó su giro y quiénes le compran."
      onClose={closeDialog}
    >
      {!listed && (
        <Form className="gap-2" onSubmit={(field) => reading.mutate(field('ruts'))}>
          {/* An edit takes the results away, so that nothing is added from an earlier text. */}
          <TextareaField
            label="Lista de RUT"
            error={reading.error && failureMessage(reading.error)}
            hint="Uno por línea. Puedes pegar las columnas de RUT y nombre desde Excel."
            name="ruts"
            rows={list ? 3 : 8}
            spellCheck={false}
            onChange={reading.reset}
          />
          <Button
            type="submit"
            variant={list ? 'outline' : 'default'}
            className="justify-self-end"
            busy={reading.isPending}
          >
            Revisar
          </Button>
        </Form>
      )}
      {list && (
        <Loaded resource={screening} what="la revisión">
          {({ results }) => <ScreeningResults results={results} list={list} />}
        </Loaded>
      )}
    </Dialog>
  );
}
