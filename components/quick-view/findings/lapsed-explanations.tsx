import { ExplanationNote } from '@/components/assessment/finding-item';
import { Section } from '@/components/common/section';
import { useRuleCatalogue } from '@/lib/client/queries/pipelines';
import type { ExplanationList, Finding } from '@/lib/contracts/finding';
import { formatPeriod, isPeriod } from '@/lib/domain/period';
import { WithdrawExplanation } from './explain-finding';

interface LapsedExplanationsProps {
  subjectId: string;
  lapsed: ExplanationList['explanations'];
  findings: Finding[];
}

/** The notes whose finding has changed or gone, which no longer lower any figure. */
export function LapsedExplanations({ subjectId, lapsed, findings }: LapsedExplanationsProps) {
  const rules = useRuleCatalogue().data?.risks;
  return (
    <Section title="Explicaciones que ya no aplican">
      {lapsed.map(({ findingId, findingKey, ...explanation }) => {
        const [rule, period = ''] = findingKey?.split(':') ?? [];
        return (
          <ExplanationNote
            key={findingId}
            variant="warning"
            explanation={explanation}
            action={
              <WithdrawExplanation
                subjectId={subjectId}
                findingId={findingId}
                explanation={explanation}
                consequence="Las cifras de esta evaluación no cambian."
              />
            }
          >
            <p className="font-medium">
              {rules?.find(({ id }) => id === rule)?.title ?? 'Hallazgo'}
              {isPeriod(period) && `, ${formatPeriod(period)}`}
            </p>
            <p className="caption mb-1">
              {findings.some(({ key }) => key === findingKey)
                ? 'Sus datos cambiaron después.'
                : 'Ya no aparece en esta evaluación.'}
            </p>
          </ExplanationNote>
        );
      })}
    </Section>
  );
}
