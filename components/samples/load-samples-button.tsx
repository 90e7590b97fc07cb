import { faFlask } from '@fortawesome/free-solid-svg-icons';
import { Button } from '@/components/ui/button';
import { call } from '@/lib/client/api';
import { useAction } from '@/lib/client/use-action';

export function LoadSamplesButton() {
  const loading = useAction(() => call('loadSamples', {}));
  return (
    <Button variant="outline" icon={faFlask} busy={loading.isPending} onClick={() => loading.mutate()}>
      Cargar cartera de ejemplo
    </Button>
  );
}
