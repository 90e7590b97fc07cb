import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { cn } from '@/components/ui/class-names';
import { PATHS } from '@/lib/client/paths';
import type { Tally } from '@/lib/contracts/dashboard';
import { withQuery } from '@/lib/domain/route-path';

/** Opens the list of the taxpayers that a number counts. */
export function TallyLink({ tally, className, children }: { tally: Tally; className?: string; children: ReactNode }) {
  return (
    <Link to={withQuery(PATHS.portfolio, tally.filter)} className={cn('rounded-sm hover:text-primary', className)}>
      {children}
    </Link>
  );
}
