import type { ComponentProps } from 'react';
import { cn } from './class-names';

const BADGE =
  'inline-flex h-5 w-fit shrink-0 items-center gap-1 whitespace-nowrap rounded px-1.5 align-middle text-xs font-medium';

const VARIANTS = {
  default: 'bg-accent text-primary',
  secondary: 'bg-muted text-muted-foreground',
  outline: 'border border-dashed border-input text-muted-foreground',
  success: 'bg-success-soft text-success',
  warning: 'bg-warning-soft text-warning',
  severe: 'bg-severe-soft text-severe',
  destructive: 'bg-destructive-soft text-destructive',
};

export type BadgeVariant = keyof typeof VARIANTS;

export function Badge({
  className,
  variant = 'default',
  ...props
}: ComponentProps<'span'> & { variant?: BadgeVariant }) {
  return <span className={cn(BADGE, VARIANTS[variant], className)} {...props} />;
}
