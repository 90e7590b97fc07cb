import type { DraftDifference } from '@/lib/contracts/draft';
import { formatBoxValue } from '@/lib/domain/draft-labels';
import { effectOf, priceOf } from '@/lib/views/draft-reading';

/** `statedAs` names the other form. */
export function Differences({ differences, statedAs }: { differences: DraftDifference[]; statedAs: string }) {
  return (
    <ul aria-label="Diferencias" className="divide-y rounded-md border text-[13px] empty:hidden">
      {differences.map((difference) => {
        const { code, label, unit, drafted, stated } = difference;
        return (
          <li key={code} className="grid grid-cols-1 gap-0.5 px-3 py-2">
            <p className="font-medium">
              {code} {label}
            </p>
            <p className="flex flex-wrap gap-x-4 tabular-nums">
              <span>
                <span className="caption">{statedAs}</span>{' '}
                {stated === null ? 'no viene' : formatBoxValue(unit, stated)}
              </span>{' '}
              <span>
                <span className="caption">Borrador</span>{' '}
                {drafted === null ? 'no se conoce' : formatBoxValue(unit, drafted)}
              </span>
            </p>
            <p className={effectOf(difference) ? 'text-warning' : 'caption'}>{priceOf(difference)}.</p>
          </li>
        );
      })}
    </ul>
  );
}
