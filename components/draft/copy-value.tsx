import { faCheck, faCopy } from '@fortawesome/free-solid-svg-icons';
import { useState } from 'react';
import { cn } from '@/components/ui/class-names';
import { Icon } from '@/components/ui/icon';
import { copyText } from '@/lib/client/copy-text';
import { type BoxUnit, formatBoxValue } from '@/lib/domain/draft-labels';

interface CopyValueProps {
  code: string;
  unit: BoxUnit;
  value: number;
  className?: string;
}

/** Copies bare digits, as the SII's boxes take them. The tick stays, to show how far one has got. */
export function CopyValue({ code, unit, value, className }: CopyValueProps) {
  const [copied, setCopied] = useState<number | null>(null);
  const copy = async () => setCopied((await copyText(String(value))) ? value : null);
  const text = formatBoxValue(unit, value);
  return (
    <button
      type="button"
      title="Copiar"
      aria-label={`Copiar el código ${code}: ${text}`}
      className={cn(
        'figure inline-flex min-h-7 items-center gap-1.5 rounded-sm px-1 select-text hover:bg-accent',
        className,
      )}
      onClick={copy}
    >
      {text}
      <Icon
        icon={copied === value ? faCheck : faCopy}
        className={cn('size-3', copied === value ? 'text-success' : 'text-muted-foreground')}
      />
      <span role="status" className="sr-only">
        {copied === value && 'Copiado'}
      </span>
    </button>
  );
}
