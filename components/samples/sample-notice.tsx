import type { ReactNode } from 'react';
import { useRemoveSamples } from '@/lib/client/queries/subjects';
import { changeFilters } from '@/lib/client/stores/portfolio-view';
import { toast } from '@/lib/client/stores/toasts';

export function SampleNotice({ children }: { children: ReactNode }) {
  const removal = useRemoveSamples(() => {
    changeFilters({ sample: '' });
    toast.success('Quitamos la cartera de ejemplo.');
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
