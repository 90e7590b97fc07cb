import { useState } from 'react';
import { Form } from '@/components/common/form';
import { Loaded } from '@/components/common/loaded';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { Textarea } from '@/components/ui/input';
import { type ListedRut, readPastedRuts } from '@/lib/client/pasted-ruts';
import { useScreening } from '@/lib/client/queries/subjects';
import { closeDialog } from '@/lib/client/stores/dialogs';
import { ScreeningResults } from './screening-results';

const MOST_RUTS = 10_000;

/** `listed` comes from an uploaded list; without it, the analyst pastes one. */
export default function ScreeningDialog({ listed }: { listed?: ListedRut[] }) {
  const [list, setList] = useState(listed);
  const [error, setError] = useState<string | null>(null);
  const screening = useScreening(list ? list.slice(0, MOST_RUTS).map(({ rut }) => rut) : null);

  const submit = (text: string) => {
    const pasted = readPastedRuts(text);
    setError(pasted.length === 0 ? 'Pega al menos un RUT.' : null);
    setList(pasted.length === 0 ? undefined : pasted);
  };

  return (
    <Dialog
      wide
      title="Revisar una lista"
      description="Mira cuáles son válidos, cuáles ya son tus clientes, quién terminó su giro y quiénes le compran."
      onClose={closeDialog}
    >
      {!listed && (
        <Form className="gap-2" onSubmit={(field) => submit(field('ruts'))}>
          <Field
            label="Lista de RUT"
            error={error}
            hint="Uno por línea. Puedes pegar las columnas de RUT y nombre desde Excel."
          >
            {(control) => <Textarea {...control} name="ruts" rows={list ? 3 : 8} spellCheck={false} />}
          </Field>
          <Button type="submit" variant={list ? 'outline' : 'default'} className="justify-self-end">
            Revisar
          </Button>
        </Form>
      )}
      {list && list.length > MOST_RUTS && (
        <p className="caption">Revisamos los primeros 10.000. Divide la lista para ver el resto.</p>
      )}
      {list && (
        <Loaded resource={screening} what="la revisión">
          {({ results }) => <ScreeningResults results={results} list={list} />}
        </Loaded>
      )}
    </Dialog>
  );
}
