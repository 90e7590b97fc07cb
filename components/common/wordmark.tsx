import { cn } from '@/components/ui/class-names';

export function Wordmark({ className }: { className?: string }) {
  return (
    <p className={cn('flex items-center gap-2 text-base font-semibold tracking-tight', className)}>
      <img src="/icon/sereno.svg" alt="" loading="lazy" className="size-[1.6em]" />
      Sereno
    </p>
  );
}
