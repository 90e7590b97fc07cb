import { Tabs as Primitive } from 'radix-ui';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';

interface TabsProps {
  label: string;
  /** The first is the default. */
  tabs: [name: string, label: string][];
  children(open: string): ReactNode;
}

/** The open tab lives in the address, so that a link can name it. Narrow, they wrap, so that none hides behind a scroll. */
export function Tabs({ label, tabs, children }: TabsProps) {
  const [params, setParams] = useSearchParams();
  const [open = ''] = tabs.find(([name]) => name === params.get('tab')) ?? tabs[0] ?? [];
  const choose = (tab: string) => setParams({ tab }, { replace: true });
  return (
    <Primitive.Root value={open} onValueChange={choose} className="grid grid-cols-1 gap-3 sm:gap-4">
      <Primitive.List aria-label={label} className="flex flex-wrap gap-0.5 rounded-lg bg-border/60 p-0.5 sm:w-fit">
        {tabs.map(([name, label]) => (
          <Primitive.Trigger
            key={name}
            value={name}
            className="h-8 grow whitespace-nowrap rounded-md px-2 text-[13px] font-medium text-muted-foreground hover:text-foreground data-[state=active]:bg-card data-[state=active]:text-foreground data-[state=active]:shadow-sm dark:data-[state=active]:bg-primary/25 max-sm:basis-[30%] sm:px-3 md:px-4"
          >
            {label}
          </Primitive.Trigger>
        ))}
      </Primitive.List>
      <Primitive.Content
        key={open}
        value={open}
        className="grid grid-cols-1 items-start gap-3 rounded-lg sm:gap-4 md:grid-cols-2"
      >
        {children(open)}
      </Primitive.Content>
    </Primitive.Root>
  );
}
