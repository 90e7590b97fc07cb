import type { ReactNode } from 'react';

/** One line of a `<dl>`: a label, and its figure at the right. */
export function FigureRow({ label, note, children }: { label: ReactNode; note?: ReactNode; children: ReactNode }) {
  return (
    <div className="flex items-baseline justify-between gap-3 py-1 text-[13px]">
      <dt className="min-w-0 text-muted-foreground">
        {label}
        {note && <span className="block text-xs">{note}</span>}
      </dt>
      <dd className="text-right font-medium">{children}</dd>
    </div>
  );
}

/** One block of a `<dl>`: a label above a large figure. */
export function Stat({ label, note, children }: { label: string; note?: ReactNode; children: ReactNode }) {
  return (
    <div className="min-w-0">
      <dt className="caption">{label}</dt>
      <dd className="text-base font-semibold tabular-nums">{children}</dd>
      {note && <dd className="caption">{note}</dd>}
    </div>
  );
}

export const Unknown = () => <span className="font-normal text-muted-foreground">Sin datos</span>;
