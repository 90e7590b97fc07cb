import { faChevronRight } from '@fortawesome/free-solid-svg-icons';
import { type ReactNode, useState } from 'react';
import { cn } from './class-names';
import { Icon } from './icon';

interface CollapsibleProps {
  summary: ReactNode;
  defaultOpen?: boolean;
  /** With a name, it is as the user left it when they come back to the screen. */
  remembered?: string;
  className?: string;
  summaryClassName?: string;
  children: ReactNode;
}

const leftOpen = new Map<string, boolean>();

export const wasLeftOpen = (name = ''): boolean => leftOpen.get(name) ?? false;

/** Its content is mounted, and so fetched, only while it is open. */
export function Collapsible({
  summary,
  defaultOpen = false,
  remembered,
  className,
  summaryClassName,
  children,
}: CollapsibleProps) {
  const [open, setOpen] = useState(defaultOpen || wasLeftOpen(remembered));
  return (
    <details
      open={open}
      onToggle={(event) => {
        if (event.target !== event.currentTarget) return;
        setOpen(event.currentTarget.open);
        if (remembered) leftOpen.set(remembered, event.currentTarget.open);
      }}
      className={className}
    >
      <summary className={cn('flex list-none gap-2 rounded-sm py-1 text-[13px] font-medium', summaryClassName)}>
        <Icon icon={faChevronRight} className={cn('mt-[5px] size-2.5 text-muted-foreground', open && 'rotate-90')} />
        <span className="min-w-0 flex-1">{summary}</span>
      </summary>
      {open && children}
    </details>
  );
}
