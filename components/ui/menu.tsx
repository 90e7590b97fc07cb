import { faEllipsis, type IconDefinition } from '@fortawesome/free-solid-svg-icons';
import { DropdownMenu as Primitive } from 'radix-ui';
import { useRef } from 'react';
import { Button, type ButtonProps } from './button';
import { Icon } from './icon';

export interface MenuItem {
  label: string;
  icon: IconDefinition;
  disabled?: boolean;
  onSelect(): void;
}

interface MenuProps extends Pick<ButtonProps, 'busy' | 'size' | 'variant' | 'aria-label'> {
  items: MenuItem[];
}

export function Menu({ items, ...button }: MenuProps) {
  const chosen = useRef<MenuItem>(null);
  // Once the trigger has the focus back, so that a dialog opened from here returns it there.
  const runChosen = () =>
    queueMicrotask(() => {
      chosen.current?.onSelect();
      chosen.current = null;
    });
  return (
    <Primitive.Root modal={false}>
      <Primitive.Trigger asChild>
        <Button variant="outline" size="icon" icon={faEllipsis} aria-label="Más acciones" {...button} />
      </Primitive.Trigger>
      <Primitive.Content
        align="end"
        sideOffset={4}
        collisionPadding={8}
        onCloseAutoFocus={runChosen}
        className="z-40 max-w-(--radix-dropdown-menu-content-available-width) rounded-lg border bg-card p-1 shadow-lg outline-none dark:border-input"
      >
        {items.map((item) => (
          <Primitive.Item
            key={item.label}
            disabled={item.disabled}
            onSelect={() => {
              chosen.current = item;
            }}
            className="flex min-h-9 cursor-pointer items-center gap-2.5 rounded-md px-2.5 py-1.5 -outline-offset-2 data-disabled:cursor-default data-disabled:opacity-50 data-highlighted:bg-muted"
          >
            <Icon icon={item.icon} className="text-muted-foreground" />
            {item.label}
          </Primitive.Item>
        ))}
      </Primitive.Content>
    </Primitive.Root>
  );
}
