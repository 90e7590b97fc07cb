import { Loaded } from '@/components/common/loaded';
import { PagedList } from '@/components/common/paged-list';
import { Pesos } from '@/components/common/pesos';
import { Section } from '@/components/common/section';
import { DataCard } from '@/components/quick-view/data-card';
import { SubjectPage } from '@/components/quick-view/subject-page';
import { WorksheetHeader } from '@/components/quick-view/worksheet-header';
import { Checkbox } from '@/components/ui/input';
import { call } from '@/lib/client/api';
import { useResource } from '@/lib/client/use-resource';
import type { CorrectionPlan } from '@/lib/contracts/correction-plan';
import type { RiskSubject } from '@/lib/contracts/risk-subject';
import { formatPeriodShort } from '@/lib/domain/period';
import { countSteps } from '@/lib/views/plan-reading';
import { PlanCost, usePlanChoices } from './plan-cost';
import { PlanSteps } from './plan-steps';

interface ContingentProps {
  findings: CorrectionPlan['optional'];
  picked: string[];
  onPick(ids: string[]): void;
}

function Contingent({ findings, picked, onPick }: ContingentProps) {
  if (findings.length === 0) return null;
  const toggle = (id: string) => onPick(picked.includes(id) ? picked.filter((other) => other !== id) : [...picked, id]);
  return (
    <Section
      title="Hallazgos contingentes"
      description="Marca los que el cliente decida corregir: entran al plan y a su costo."
    >
      <PagedList items={findings}>
        {({ findingId, title, period, amount }) => (
          <li key={findingId}>
            <label htmlFor={findingId} className="flex cursor-pointer items-start gap-2">
              <Checkbox
                id={findingId}
                className="mt-0.5"
                checked={picked.includes(findingId)}
                onChange={() => toggle(findingId)}
              />
              <span className="min-w-0 flex-1">
                {title} <span className="caption figure">{period && formatPeriodShort(period)}</span>
              </span>
              <Pesos value={amount} />
            </label>
          </li>
        )}
      </PagedList>
    </Section>
  );
}

function Plan({ subject }: { subject: RiskSubject }) {
  const [choices, choose] = usePlanChoices();
  const resource = useResource(
    'getCorrectionPlan',
    { params: { id: subject.id }, query: choices },
    { keepPrevious: true },
  );
  const download = (format: 'pdf' | 'xlsx') =>
    call('exportCorrectionPlan', { params: { id: subject.id, format }, query: choices });
  return (
    <>
      <WorksheetHeader subject={subject} title="Cómo regularizar" download={download} />
      <Loaded resource={resource} what="el plan">
        {(plan) => (
          <div
            aria-busy={resource.isPlaceholderData}
            className="flex items-start gap-3 max-md:flex-col max-md:items-stretch sm:gap-4"
          >
            <div className="grid min-w-0 flex-1 grid-cols-1 gap-3 sm:gap-4">
              <PlanSteps subjectId={subject.id} plan={plan} />
              <Contingent
                findings={plan.optional}
                picked={choices.picked?.split(',').filter(Boolean) ?? []}
                onPick={(ids) => choose({ picked: ids.join() })}
              />
            </div>
            {countSteps(plan) && (
              <div className="grid grid-cols-1 gap-3 sm:gap-4 md:w-88">
                <PlanCost plan={plan} busy={resource.isPlaceholderData} onChoose={choose} />
              </div>
            )}
          </div>
        )}
      </Loaded>
      <DataCard subject={subject} />
    </>
  );
}

export default function PlanScreen() {
  return <SubjectPage nested>{(subject) => <Plan key={subject.id} subject={subject} />}</SubjectPage>;
}
