import { faCopy } from '@fortawesome/free-solid-svg-icons';
import { Blocks } from '@/components/common/blocks';
import { Section } from '@/components/common/section';
import { Button } from '@/components/ui/button';
import { call } from '@/lib/client/api';
import { copyText } from '@/lib/client/copy-text';
import { toast } from '@/lib/client/stores/toasts';
import { useAction } from '@/lib/client/use-action';
import { accuracyBlocks } from '@/lib/views/accuracy';

export function Accuracy() {
  const measuring = useAction(() => call('getAccuracy', {}));
  const { data } = measuring;
  const copy = async () => (await copyText(JSON.stringify(data, null, 2))) && toast.success('Medición copiada.');
  return (
    <Section
      className="md:col-span-2"
      title="Cuánto acierta Sereno"
      description="Rehace los borradores de los meses ya declarados de toda tu cartera, y cuenta los hallazgos que explicaste. El resultado no tiene RUT, nombres ni montos, y no sale de aquí a menos que lo envíes tú."
    >
      <div className="flex flex-wrap gap-2">
        <Button variant="outline" busy={measuring.isPending} onClick={() => measuring.mutate()}>
          Medir con mi cartera
        </Button>
        {data && (
          <Button variant="outline" icon={faCopy} onClick={copy}>
            Copiar para enviar
          </Button>
        )}
      </div>
      {data && <Blocks blocks={accuracyBlocks(data)} />}
    </Section>
  );
}
