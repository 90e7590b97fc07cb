import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';

interface SectionProps {
  title: string;
  description?: ReactNode;
  action?: ReactNode;
  /** For lists and tables, which run from edge to edge. */
  flush?: boolean;
  id?: string;
  className?: string;
  children: ReactNode;
}

/** A titled card. */
export function Section({ title, description, action, flush, children, ...card }: SectionProps) {
  return (
    <Card {...card}>
      <div className="flex flex-wrap items-center justify-between gap-x-3 gap-y-1 px-3 pt-3 sm:px-4 sm:pt-4">
        <h2 className="text-sm font-semibold">{title}</h2>
        {action}
        {description && <p className="caption w-full">{description}</p>}
      </div>
      <div className={flush ? 'pt-2' : 'grid grid-cols-1 gap-3 p-3 sm:px-4 sm:pb-4'}>{children}</div>
    </Card>
  );
}
