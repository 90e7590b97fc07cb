import { faFlask } from '@fortawesome/free-solid-svg-icons';
import { Button } from '@/components/ui/button';
import { useLoadSamples } from '@/lib/client/queries/subjects';

export function LoadSamplesButton() {
  const loading = useLoadSamples();
  return (
    <Button variant="outline" icon={faFlask} busy={loading.isPending} onClick={() => loading.mutate()}>
      Cargar cartera de ejemplo
    </Button>
  );
}
