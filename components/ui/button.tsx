import type { IconDefinition } from '@fortawesome/free-solid-svg-icons';
import { cva, type VariantProps } from 'class-variance-authority';
import type { ComponentProps } from 'react';
import { cn } from './class-names';
import { Icon, Spinner } from './icon';

export const buttonVariants = cva(
  'inline-flex shrink-0 items-center justify-center gap-2 whitespace-nowrap rounded-md font-medium disabled:cursor-default disabled:opacity-50 aria-disabled:cursor-default aria-disabled:opacity-70',
  {
    variants: {
      variant: {
        default: 'bg-primary text-primary-foreground hover:bg-primary/90',
        destructive: 'bg-destructive text-card hover:bg-destructive/90',
        outline: 'border border-input/55 bg-card text-foreground hover:bg-muted',
        secondary: 'bg-accent text-primary hover:bg-accent/70',
        ghost: 'text-muted-foreground hover:bg-muted hover:text-foreground',
      },
      size: {
        default: 'h-9 px-3.5 text-sm',
        sm: 'h-8 gap-1.5 px-2.5 text-[13px]',
        icon: 'size-9 text-sm',
        'icon-sm': 'size-8 text-[13px]',
      },
    },
    defaultVariants: { variant: 'default', size: 'default' },
  },
);

export interface ButtonProps extends ComponentProps<'button'>, VariantProps<typeof buttonVariants> {
  icon?: IconDefinition;
  /** Ignores presses but, unlike `disabled`, keeps the keyboard's focus. */
  busy?: boolean;
}

export function Button({ className, variant, size, icon, busy, onClick, children, ...props }: ButtonProps) {
  return (
    <button
      type="button"
      aria-disabled={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      className={cn(buttonVariants({ variant, size }), className)}
      {...props}
    >
      {busy ? <Spinner /> : icon && <Icon icon={icon} />}
      {children}
    </button>
  );
}
