import { faChevronRight } from '@fortawesome/free-solid-svg-icons';
import { type ReactNode, useState } from 'react';
import { cn } from './class-names';
import { Icon } from './icon';

interface CollapsibleProps {
  summary: ReactNode;
  defaultOpen?: boolean;
  className?: string;
  summaryClassName?: string;
  children: ReactNode;
}

/** Its content is mounted, and so fetched, only while it is open. */
export function Collapsible({ summary, defaultOpen = false, className, summaryClassName, children }: CollapsibleProps) {
  const [open, setOpen] = useState(defaultOpen);
  return (
    <details
      data-slot="collapsible"
      open={open}
      onToggle={(event) => {
        if (event.target === event.currentTarget) setOpen(event.currentTarget.open);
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
