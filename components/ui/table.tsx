import type { ComponentProps } from 'react';
import { cn } from './class-names';

/** Scrolls sideways where it does not fit, by keyboard too. */
export function Table({ label, className, ...props }: ComponentProps<'table'> & { label: string }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the keyboard's focus
    <section tabIndex={0} aria-label={label} className="relative overflow-x-auto -outline-offset-2">
      <table className={cn('w-full text-[13px]', className)} {...props} />
    </section>
  );
}

const CELL = 'px-2 py-2 first:pl-3 last:pr-3 sm:first:pl-4 sm:last:pr-4';

export function TableHead({ numeric, className, ...props }: ComponentProps<'th'> & { numeric?: boolean }) {
  return (
    <th
      scope="col"
      className={cn(CELL, 'caption align-bottom font-medium', numeric ? 'text-right' : 'text-left', className)}
      {...props}
    />
  );
}

export function TableCell({ numeric, className, ...props }: ComponentProps<'td'> & { numeric?: boolean }) {
  return <td className={cn(CELL, numeric && 'figure text-right', className)} {...props} />;
}
