import { Tabs as Primitive } from 'radix-ui';
import type { ComponentProps } from 'react';
import { cn } from './class-names';

export function Tabs({ className, ...props }: ComponentProps<typeof Primitive.Root>) {
  return <Primitive.Root className={cn('grid grid-cols-1 gap-3 sm:gap-4', className)} {...props} />;
}

/** Narrow, the tabs wrap into rows, so that none hides behind a scroll. */
export function TabsList({ tabs, ...props }: ComponentProps<typeof Primitive.List> & { tabs: Record<string, string> }) {
  return (
    <Primitive.List className="flex flex-wrap gap-0.5 rounded-lg bg-border/60 p-0.5 sm:w-fit" {...props}>
      {Object.entries(tabs).map(([value, label]) => (
        <Primitive.Trigger
          key={value}
          value={value}
          className="h-8 grow whitespace-nowrap rounded-md px-2 text-[13px] font-medium text-muted-foreground hover:text-foreground data-[state=active]:bg-card data-[state=active]:text-foreground data-[state=active]:shadow-sm dark:data-[state=active]:bg-primary/25 max-sm:basis-[30%] sm:px-3 md:px-4"
        >
          {label}
        </Primitive.Trigger>
      ))}
    </Primitive.List>
  );
}

export function TabsContent({ className, ...props }: ComponentProps<typeof Primitive.Content>) {
  return (
    <Primitive.Content className={cn('grid grid-cols-1 items-start gap-3 rounded-lg sm:gap-4', className)} {...props} />
  );
}
