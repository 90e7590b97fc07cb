import { Spinner } from '@/components/ui/icon';

export function Splash() {
  return (
    <div role="status" className="grid min-h-dvh place-items-center">
      <Spinner className="size-6 text-primary" />
      <span className="sr-only">Cargando Sereno…</span>
    </div>
  );
}
