import type { Problem } from '@/lib/contracts/scalars';
import { formatInteger } from '@/lib/domain/pesos';

/** Rows that could not be read, by line. */
export function ProblemList({ problems, total, most }: { problems: Problem[]; total?: number; most: number }) {
  const lines = problems.slice(0, most).map(({ line, message }) => (line ? `Línea ${line}: ${message}` : message));
  const more = (total ?? problems.length) - lines.length;
  return (
    <ul className="grid grid-cols-1 gap-0.5 text-xs">
      {[...new Set(lines)].map((line) => (
        <li key={line}>{line}</li>
      ))}
      {more > 0 && <li className="text-muted-foreground">Y {formatInteger(more)} más.</li>}
    </ul>
  );
}
