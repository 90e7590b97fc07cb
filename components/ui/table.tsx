import type { ComponentProps } from 'react';
import { cn } from './class-names';

const CELL = 'px-2 py-2 first:pl-3 last:pr-3 sm:first:pl-4 sm:last:pr-4';

export function TableHead({ className, ...props }: ComponentProps<'th'>) {
  return <th scope="col" className={cn(CELL, 'caption text-left align-bottom font-medium', className)} {...props} />;
}
