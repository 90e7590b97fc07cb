import { FigureRow, Unknown } from '@/components/common/figures';
import { Pesos } from '@/components/common/pesos';
import { Collapsible } from '@/components/ui/collapsible';
import type { AssessmentChanges } from '@/lib/contracts/assessment';
import { formatPeriodShort } from '@/lib/domain/period';
import { formatCount, formatInteger, formatPesos } from '@/lib/domain/pesos';
import { CHANGE_GROUPS, changeCauses } from './change-causes';

type Changed = AssessmentChanges['new'][number] & { previousAmount?: number };

const tone = (change: number | null) => (!change ? '' : change > 0 ? 'text-destructive' : 'text-success');

function Group({ findings, singular, plural }: { findings: Changed[]; singular: string; plural: string }) {
  if (findings.length === 0) return null;
  return (
    <Collapsible summary={formatCount(findings.length, singular, plural)} defaultOpen={findings.length <= 3}>
      <ul className="grid grid-cols-1 gap-1.5 pb-1 pl-4.5 text-[13px]">
        {findings.map(({ id, title, period, amount, previousAmount }) => (
          <li key={id}>
            {title}
            <span className="caption block tabular-nums">
              {period ? formatPeriodShort(period) : 'Varios meses'}
              {previousAmount === undefined
                ? amount !== 0 && ` · ${formatPesos(amount)}`
                : ` · de ${formatPesos(previousAmount)} a ${formatPesos(amount)}`}
            </span>
          </li>
        ))}
      </ul>
    </Collapsible>
  );
}

export function Changes({ changes }: { changes: AssessmentChanges }) {
  const { determinedChange, contingentChange, scoreChange } = changes;
  return (
    <div>
      <dl>
        <FigureRow label="Exposición determinada">
          <Pesos value={determinedChange} signed className={tone(determinedChange)} />
        </FigureRow>
        <FigureRow label="Exposición contingente">
          <Pesos value={contingentChange} signed className={tone(contingentChange)} />
        </FigureRow>
        <FigureRow label="Puntaje">
          {scoreChange === null ? (
            <Unknown />
          ) : (
            <span className={tone(scoreChange)}>{`${scoreChange > 0 ? '+' : ''}${formatInteger(scoreChange)}`}</span>
          )}
        </FigureRow>
      </dl>
      <div className="mt-2 border-t pt-2">
        {CHANGE_GROUPS.map(([group, singular, plural]) => (
          <Group key={group} findings={changes[group]} singular={singular} plural={plural} />
        ))}
        <p className="caption empty:hidden">{changeCauses(changes).join(' ')}</p>
      </div>
    </div>
  );
}
