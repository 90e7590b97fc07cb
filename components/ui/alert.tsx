import {
  faCircleCheck,
  faCircleExclamation,
  faCircleInfo,
  faTriangleExclamation,
  faXmark,
} from '@fortawesome/free-solid-svg-icons';
import type { ComponentProps, ReactNode } from 'react';
import { Button } from './button';
import { cn } from './class-names';
import { Icon } from './icon';

const VARIANTS = {
  default: { icon: faCircleInfo, surface: 'bg-accent', mark: 'text-primary' },
  success: { icon: faCircleCheck, surface: 'bg-success-soft', mark: 'text-success' },
  warning: { icon: faTriangleExclamation, surface: 'bg-warning-soft', mark: 'text-warning' },
  destructive: { icon: faCircleExclamation, surface: 'bg-destructive-soft', mark: 'text-destructive' },
};

interface AlertProps extends ComponentProps<'div'> {
  variant?: keyof typeof VARIANTS;
  action?: ReactNode;
  /** The usual action. */
  button?: { label: string; busy?: boolean; onClick(): void } | false;
  onDismiss?(): void;
}

export function Alert({ variant = 'default', action, button, onDismiss, className, children, ...props }: AlertProps) {
  const { icon, surface, mark } = VARIANTS[variant];
  return (
    <div
      role={variant === 'destructive' ? 'alert' : 'status'}
      className={cn(
        'flex flex-wrap items-center justify-end gap-x-3 gap-y-2 rounded-md px-3 py-2 text-[13px]',
        surface,
        className,
      )}
      {...props}
    >
      <div className="flex min-w-0 flex-1 basis-44 gap-2">
        <Icon icon={icon} className={cn('mt-[3px]', mark)} />
        <div className="min-w-0 flex-1">{children}</div>
      </div>
      {action}
      {button && (
        <Button variant="outline" size="sm" busy={button.busy} onClick={button.onClick}>
          {button.label}
        </Button>
      )}
      {onDismiss && (
        <Button
          variant="ghost"
          size="icon-sm"
          icon={faXmark}
          aria-label="Ocultar aviso"
          className="-my-1.5 -mr-1.5"
          onClick={onDismiss}
        />
      )}
    </div>
  );
}
