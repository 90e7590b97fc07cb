import { faEllipsis, type IconDefinition } from '@fortawesome/free-solid-svg-icons';
import { useEffect, useRef, useState } from 'react';
import { Button } from './button';
import { Icon } from './icon';

export interface MenuItem {
  label: string;
  icon: IconDefinition;
  disabled?: boolean;
  onSelect(): void;
}

/** A disclosure of plain buttons: it is on the first screen, where a full menu library would slow the first paint. */
export function Menu({ items, busy }: { items: MenuItem[]; busy?: boolean }) {
  const [open, setOpen] = useState(false);
  const root = useRef<HTMLDivElement>(null);
  const trigger = useRef<HTMLButtonElement>(null);

  useEffect(() => {
    if (!open) return;
    const listening = new AbortController();
    const closeIfOutside = ({ target }: Event) => setOpen(target instanceof Node && !!root.current?.contains(target));
    const closeOnEscape = ({ key }: KeyboardEvent) => {
      if (key !== 'Escape') return;
      setOpen(false);
      trigger.current?.focus();
    };
    document.addEventListener('pointerdown', closeIfOutside, listening);
    document.addEventListener('keyup', closeIfOutside, listening);
    document.addEventListener('keydown', closeOnEscape, listening);
    return () => listening.abort();
  }, [open]);

  return (
    <div ref={root} data-slot="menu" className="relative">
      <Button
        ref={trigger}
        variant="outline"
        size="icon"
        icon={faEllipsis}
        aria-label="Más acciones"
        aria-expanded={open}
        busy={busy}
        onClick={() => setOpen(!open)}
      />
      {open && (
        <div className="absolute top-full right-0 z-20 mt-1 grid w-max rounded-lg border bg-card p-1 shadow-lg dark:border-input">
          {items.map(({ label, icon, disabled, onSelect }) => (
            <button
              key={label}
              type="button"
              disabled={disabled}
              onClick={() => {
                setOpen(false);
                trigger.current?.focus();
                onSelect();
              }}
              className="flex h-9 items-center gap-2.5 rounded-md px-2.5 -outline-offset-2 hover:bg-muted disabled:cursor-default disabled:opacity-50"
            >
              <Icon icon={icon} className="text-muted-foreground" />
              {label}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
