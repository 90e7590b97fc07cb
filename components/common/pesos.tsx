import { cn } from '@/components/ui/class-names';
import { formatPesos } from '@/lib/domain/pesos';

interface PesosProps {
  value: number | null | undefined;
  /** What stands for an amount that is not known. Never a zero. */
  unknown?: string;
  /** A change: a rise carries its plus sign. */
  signed?: boolean;
  className?: string;
}

export function Pesos({ value, unknown = 'Sin datos', signed, className }: PesosProps) {
  if (value === null || value === undefined)
    return <span className={cn('whitespace-nowrap', className, 'font-normal text-muted-foreground')}>{unknown}</span>;
  return <span className={cn('figure', className)}>{`${signed && value > 0 ? '+' : ''}${formatPesos(value)}`}</span>;
}
