import { cn } from './class-names';

export function Skeleton({ rows = 3, className }: { rows?: number; className?: string }) {
  const widths = ['w-2/3', 'w-full', 'w-5/6', 'w-3/4', 'w-11/12', 'w-1/2'].slice(0, rows);
  return (
    <div data-slot="skeleton" aria-busy="true" className={cn('grid gap-3 motion-safe:animate-pulse', className)}>
      <span className="sr-only">Cargando…</span>
      {widths.map((width) => (
        <div key={width} className={cn('h-5 rounded bg-border/70', width)} />
      ))}
    </div>
  );
}
