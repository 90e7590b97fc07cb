import { faCircleNotch, type IconDefinition } from '@fortawesome/free-solid-svg-icons';
import { cn } from './class-names';

/** A decorative Font Awesome icon, drawn without that library's runtime. */
export function Icon({ icon, className }: { icon: IconDefinition; className?: string }) {
  const [width, height, , , path] = icon.icon;
  return (
    <svg
      aria-hidden="true"
      viewBox={`0 0 ${width} ${height}`}
      className={cn('inline-block size-[1em] shrink-0 overflow-visible fill-current', className)}
    >
      <path d={String(path)} />
    </svg>
  );
}

export function Spinner({ className }: { className?: string }) {
  return <Icon icon={faCircleNotch} className={cn('motion-safe:animate-spin', className)} />;
}
