import type { ReactNode } from 'react';

export function PageHeader({ title, note, children }: { title: string; note?: ReactNode; children?: ReactNode }) {
  return (
    <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
      <title>{`${title} · Sereno`}</title>
      <div className="flex flex-wrap items-baseline gap-x-3">
        <h1 className="text-lg font-semibold tracking-tight sm:text-2xl">{title}</h1>
        {note && <p className="caption sm:text-[13px]">{note}</p>}
      </div>
      {children}
    </div>
  );
}
