import { faMagnifyingGlass } from '@fortawesome/free-solid-svg-icons';
import { Link, useSearchParams } from 'react-router';
import { Changes } from '@/components/assessment/changes';
import { FlaggedAreas } from '@/components/assessment/exposition-areas';
import { Arithmetic, Breakdown } from '@/components/assessment/verdict';
import { EmptyCard } from '@/components/common/empty-state';
import { Loaded } from '@/components/common/loaded';
import { Section } from '@/components/common/section';
import { Alert } from '@/components/ui/alert';
import { Card } from '@/components/ui/card';
import { Collapsible } from '@/components/ui/collapsible';
import { usePipelineChanges } from '@/lib/client/queries/pipelines';
import { useResource } from '@/lib/client/use-resource';
import { lacksFindings } from '@/lib/contracts/abridged';
import type { Assessment } from '@/lib/contracts/assessment';
import type { Finding } from '@/lib/contracts/finding';
import type { RiskSubject } from '@/lib/contracts/risk-subject';
import { formatDate } from '@/lib/domain/calendar-date';
import { isOpen } from '@/lib/domain/open-finding';
import { PATHS } from '@/lib/domain/pages';
import { formatInstant, santiagoDate } from '@/lib/domain/santiago-time';
import { areasOf } from '@/lib/views/not-checked';
import { ExplainFinding, LapsedExplanations } from './explain-finding';
import { FollowUpPanel, PastFollowUps } from './follow-up';
import { FollowUpBadge } from './follow-up-badge';

import { PaymentsCard } from './payments-card';

/** From here, there is a column beside the findings. */
const WIDE = '(width >= 960px)';

function SinceLastRun({ pipelineId }: { pipelineId: string }) {
  const changes = usePipelineChanges(pipelineId);
  const against = changes.data?.against;
  return (
    <Section
      title="Qué cambió"
      description={
        against &&
        `Desde la evaluación del ${formatInstant(against.createdAt)}, con corte al ${formatDate(against.asOf)}`
      }
    >
      <Loaded resource={changes} what="los cambios">
        {(reply) =>
          reply.changes ? (
            <Changes changes={reply.changes} />
          ) : (
            <p className="caption">Esta es su primera evaluación.</p>
          )
        }
      </Loaded>
    </Section>
  );
}

export function FindingsSection({
  assessment,
  pipelineId,
  subject,
}: {
  assessment: Assessment;
  pipelineId: string;
  subject: RiskSubject;
}) {
  const [params] = useSearchParams();
  const stored = useResource('listExplanations', { params: { id: subject.id } }, { saved: true }).data?.explanations;
  const explanationOf = (finding: Finding) =>
    stored ? (stored.find(({ findingId }) => findingId === finding.id) ?? null) : finding.explained;
  const followed = useResource('listFollowUps', { params: { id: subject.id } });
  const followUps = followed.data?.followUps ?? [];
  const followUpOf = (finding: Finding) => followUps.find(({ key }) => key === finding.key);
  // A large run comes abridged, and may lack the findings that a link, a note or a follow-up is about.
  const named = [
    ...params.getAll('hallazgo'),
    ...followUps.map(({ key }) => key),
    ...(stored ?? []).flatMap(({ findingId, findingKey }) => findingKey ?? findingId),
  ];
  const looksUp = lacksFindings(assessment) && named.length > 0;
  const lookUp = { params: { id: pipelineId }, body: { idsOrKeys: named } };
  const lookedUp = useResource('lookUpFindings', looksUp ? lookUp : null, { immutable: true }).data?.data;
  const byId = new Map([...assessment.findings, ...(lookedUp ?? [])].map((finding) => [finding.id, finding]));
  const findings = [...byId.values()];
  const hasAllNamed = !looksUp || lookedUp !== undefined;
  // A what-if, or a cut-off before the note was written, cannot tell that its finding is gone.
  const isStanding = hasAllNamed && pipelineId === subject.assessment?.pipelineId;
  const lapsed = (isStanding && stored ? stored : []).filter(
    ({ findingId, at }) => !byId.has(findingId) && assessment.asOf >= santiagoDate(new Date(at)),
  );
  const openKeys = new Set(findings.filter(isOpen).map(({ key }) => key));
  return (
    <div className="grid grid-cols-1 items-start gap-3 sm:gap-4 md:grid-cols-[1fr_22rem]">
      <div className="grid min-w-0 grid-cols-1 gap-3">
        {assessment.caveats.map((caveat) => (
          <Alert key={caveat}>{caveat}</Alert>
        ))}
        {findings.length === 0 && (
          <EmptyCard icon={faMagnifyingGlass} title="Ningún hallazgo en lo que se pudo revisar" />
        )}
        <FlaggedAreas
          areas={areasOf({ ...assessment, findings })}
          pipelineId={pipelineId}
          openId={findings.find(({ id, key }) => [id, key].includes(params.get('hallazgo') ?? ''))?.id}
          badge={(finding) => {
            const followUp = isOpen(finding) && followUpOf(finding);
            return followUp && <FollowUpBadge followUp={followUp} />;
          }}
          actions={(finding) => (
            <>
              {finding.rule === 'book-differs' && (
                <Link to={`${PATHS.books(subject.id)}?mes=${finding.period}`} className="link w-fit">
                  Comparar su libro con el registro
                </Link>
              )}
              {isOpen(finding) && (
                <Loaded resource={followed} what="el seguimiento">
                  {() => (
                    <FollowUpPanel
                      withMessage
                      subjectId={subject.id}
                      findingKey={finding.key}
                      followUp={followUpOf(finding)}
                    />
                  )}
                </Loaded>
              )}
              <ExplainFinding
                subjectId={subject.id}
                findingId={finding.id}
                explanation={explanationOf(finding)}
                earlierNote={lapsed.findLast(({ findingKey }) => findingKey === finding.key)?.note}
              />
            </>
          )}
        />
      </div>
      <div className="grid grid-cols-1 gap-3 sm:gap-4">
        <Card className="px-3 py-2 sm:px-4">
          <Collapsible summary="De dónde sale la cifra" defaultOpen={matchMedia(WIDE).matches && findings.length > 0}>
            <Breakdown assessment={assessment} />
          </Collapsible>
        </Card>
        {assessment.payments.length > 0 && <PaymentsCard subjectId={subject.id} payments={assessment.payments} />}
        <SinceLastRun pipelineId={pipelineId} />
        {lapsed.length > 0 && <LapsedExplanations subjectId={subject.id} lapsed={lapsed} findings={findings} />}
        <PastFollowUps
          subjectId={subject.id}
          followUps={followUps.filter(({ key }) => isStanding && !openKeys.has(key))}
        />
      </div>
      <Card className="col-span-full px-3 py-1.5 *:py-0.5 empty:hidden sm:px-4">
        <Arithmetic assessment={assessment} />
      </Card>
    </div>
  );
}
