import { faFlask } from '@fortawesome/free-solid-svg-icons';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { call } from '@/lib/client/api';
import { removeSamples } from '@/lib/client/queries/subjects';
import { changeFilters } from '@/lib/client/stores/portfolio-view';
import { useAction } from '@/lib/client/use-action';

export function LoadSamplesButton() {
  const loading = useAction(() => call('loadSamples', {}));
  return (
    <Button variant="outline" icon={faFlask} busy={loading.isPending} onClick={() => loading.mutate()}>
      Cargar cartera de ejemplo
    </Button>
  );
}

export function SampleBanner({ children }: { children: ReactNode }) {
  const removal = useAction(removeSamples, {
    done: 'Quitamos la cartera de ejemplo.',
    onSuccess: () => changeFilters({ sample: '' }),
  });
  return (
    <p role="status" className="rounded-md bg-accent px-3 py-1.5 text-xs sm:text-[13px]">
      {children}{' '}
      <button type="button" className="link" disabled={removal.isPending} onClick={() => removal.mutate()}>
        Quitar ejemplo
      </button>
    </p>
  );
}
