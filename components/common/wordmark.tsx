import { faMoon } from '@fortawesome/free-solid-svg-icons';
import { cn } from '@/components/ui/class-names';
import { Icon } from '@/components/ui/icon';

export function Wordmark({ className }: { className?: string }) {
  return (
    <p className={cn('flex items-center gap-2 text-base font-semibold tracking-tight', className)}>
      <span className="grid size-[1.6em] place-items-center rounded-[0.4em] bg-[#483d8b] text-white">
        <Icon icon={faMoon} className="size-[0.9em]" />
      </span>
      Sereno
    </p>
  );
}
