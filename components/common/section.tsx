import type { ReactNode } from 'react';
import { Card, CardContent, CardDescription, CardHeader, CardTitle } from '@/components/ui/card';

interface SectionProps {
  title: string;
  description?: ReactNode;
  action?: ReactNode;
  /** For lists and tables, which run from edge to edge. */
  flush?: boolean;
  id?: string;
  className?: string;
  children: ReactNode;
}

/** A titled card. */
export function Section({ title, description, action, flush, children, ...card }: SectionProps) {
  return (
    <Card {...card}>
      <CardHeader>
        <CardTitle>{title}</CardTitle>
        {action}
        {description && <CardDescription>{description}</CardDescription>}
      </CardHeader>
      {flush ? (
        <div className="pt-2">{children}</div>
      ) : (
        <CardContent className="grid grid-cols-1 gap-3 sm:pt-3">{children}</CardContent>
      )}
    </Card>
  );
}
