import { OutcomeBadge } from '@/components/common/badges';
import { Section } from '@/components/common/section';
import { Collapsible } from '@/components/ui/collapsible';
import { useRuleCatalogue } from '@/lib/client/queries/pipelines';
import type { Check } from '@/lib/contracts/assessment';
import { formatPeriodRuns, formatPeriodShort } from '@/lib/domain/period';
import { formatCount } from '@/lib/domain/pesos';

function CheckList({ checks }: { checks: Check[] }) {
  const catalogue = useRuleCatalogue().data?.risks;
  return (
    <ul className="grid grid-cols-1 gap-2.5 py-1.5 pl-4.5 text-[13px]">
      {checks.map(({ rule, title, outcome, missingData }) => (
        <li key={rule} className="grid grid-cols-[1fr_auto] gap-x-3 gap-y-0.5">
          <p className="font-medium">{title}</p>
          <OutcomeBadge outcome={outcome} />
          <p className="caption col-span-2">{catalogue?.find(({ id }) => id === rule)?.description}</p>
          {missingData.length > 0 && (
            <p className="col-span-2 text-xs">Sin revisar: {formatPeriodRuns(missingData, formatPeriodShort)}</p>
          )}
        </li>
      ))}
    </ul>
  );
}

const lacksData = ({ outcome, missingData }: Check) => outcome === 'missing-data' || missingData.length > 0;
const ranAtAll = ({ clear, flagged }: Check) => clear.length + flagged.length > 0;

export function Checks({ checks }: { checks: Check[] }) {
  const notRun = checks.filter((check) => lacksData(check) && !ranAtAll(check));
  const partly = checks.filter((check) => lacksData(check) && ranAtAll(check));
  const whole = checks.filter((check) => !lacksData(check));
  const group = (members: Check[], singular: string, plural: string, open = false) =>
    members.length > 0 && (
      <Collapsible summary={formatCount(members.length, singular, plural)} defaultOpen={open}>
        <CheckList checks={members} />
      </Collapsible>
    );
  return (
    <Section title="Revisiones" description="Una revisión sin datos nunca cuenta como aprobada.">
      <div>
        {group(notRun, 'no se pudo hacer', 'no se pudieron hacer', notRun.length <= 5)}
        {group(partly, 'se hizo solo en algunos meses', 'se hicieron solo en algunos meses')}
        {group(whole, 'completa', 'completas')}
      </div>
    </Section>
  );
}
