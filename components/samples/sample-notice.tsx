import type { ReactNode } from 'react';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { useRemoveSamples } from '@/lib/client/queries/subjects';
import { changeFilters } from '@/lib/client/stores/portfolio-view';
import { toast } from '@/lib/client/stores/toasts';

export function SampleNotice({ children }: { children: ReactNode }) {
  const removal = useRemoveSamples(() => {
    changeFilters({ sample: '' });
    toast.success('Quitamos la cartera de ejemplo.');
  });
  return (
    <Alert
      action={
        <Button
          variant="outline"
          size="sm"
          className="-my-0.5"
          busy={removal.isPending}
          onClick={() => removal.mutate()}
        >
          Quitar ejemplo
        </Button>
      }
    >
      {children}
    </Alert>
  );
}
