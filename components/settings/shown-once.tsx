import { faCopy } from '@fortawesome/free-solid-svg-icons';
import { Button } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { copyText } from '@/lib/client/copy-text';
import { useServerUrl } from '@/lib/client/current-host';

/** A link or a key, of which the server keeps only a hash. A path is shown after the server's address. */
export function ShownOnce({ label, secret }: { label: string; secret: string }) {
  const serverUrl = useServerUrl();
  if (serverUrl === undefined) return null;
  const text = secret.startsWith('/') ? serverUrl + secret : secret;
  return (
    <Field label={label} hint="Cópialo ahora: no se vuelve a mostrar." className="col-span-full">
      {(control) => (
        <div className="flex gap-2">
          <Input {...control} readOnly value={text} onFocus={({ target }) => target.select()} />
          <Button variant="outline" icon={faCopy} onClick={() => copyText(text, 'Copiado.')}>
            Copiar
          </Button>
        </div>
      )}
    </Field>
  );
}
