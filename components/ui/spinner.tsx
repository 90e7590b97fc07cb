import { faCircleNotch } from '@fortawesome/free-solid-svg-icons';
import { cn } from './class-names';
import { Icon } from './icon';

export function Spinner({ className }: { className?: string }) {
  return <Icon icon={faCircleNotch} className={cn('motion-safe:animate-spin', className)} />;
}
