import type { ReactNode } from 'react';

interface BarProps {
  label: ReactNode;
  figure: ReactNode;
  /** From 0 to 1. */
  share: number;
  /** A background class. */
  color?: string;
}

/** One row of a list of shares. */
export function Bar({ label, figure, share, color = 'bg-primary' }: BarProps) {
  return (
    <span className="grid grid-cols-[1fr_auto] items-baseline gap-x-3 gap-y-1 text-[13px]">
      <span className="min-w-0">{label}</span> <span className="figure font-medium">{figure}</span>
      <span className="col-span-2 h-1.5 overflow-hidden rounded-full bg-muted">
        <span
          className={`block h-full rounded-full ${color}`}
          style={{ width: `${share > 0 ? Math.max(1, 100 * share) : 0}%` }}
        />
      </span>
    </span>
  );
}
