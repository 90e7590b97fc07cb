import { faChevronRight } from '@fortawesome/free-solid-svg-icons';
import { Link } from 'react-router';
import { Verdict } from '@/components/assessment/verdict';
import { Loaded } from '@/components/common/loaded';
import { Card } from '@/components/ui/card';
import { Icon } from '@/components/ui/icon';
import { useNotices } from '@/lib/client/queries/subjects';

import { lastMonth, today } from '@/lib/client/server-clock';
import type { Resource } from '@/lib/client/use-resource';
import type { Assessment } from '@/lib/contracts/assessment';
import type { Pipeline } from '@/lib/contracts/pipeline';
import type { RiskSubject } from '@/lib/contracts/risk-subject';
import { PATHS } from '@/lib/domain/pages';
import { sentences } from '@/lib/views/model';
import { obligationLines, withTodaysFiling } from '@/lib/views/obligation-lines';
import { thingsToGet } from '@/lib/views/to-get';
import { NextActionLink } from './next-action';
import { Obligations } from './obligations';
import { sectionLink } from './section-links';

function Worksheets({ subjectId, assessed }: { subjectId: string; assessed: boolean }) {
  const links = {
    'Borrador del F29': PATHS.draft(subjectId, lastMonth()),
    ...(assessed && { 'Cómo regularizar': PATHS.plan(subjectId) }),
    'El año': PATHS.year(subjectId),
  };
  return (
    <div className="flex divide-x border-t">
      {Object.entries(links).map(([label, to]) => (
        <Link
          key={label}
          to={to}
          className="flex h-9 flex-auto items-center justify-center gap-1 text-xs font-medium text-primary -outline-offset-2 hover:bg-accent sm:text-[13px]"
        >
          {label} <Icon icon={faChevronRight} className="size-2" />
        </Link>
      ))}
    </div>
  );
}

function Answer({ subject, assessment, whatIf }: { subject: RiskSubject; assessment: Assessment; whatIf: boolean }) {
  const notices = useNotices(subject.id).data;
  // A what-if is not about today.
  const lines = obligationLines(assessment, notices ?? null).map((line) =>
    whatIf ? line : withTodaysFiling(line, subject.filing, today()),
  );
  const things = thingsToGet(subject, assessment);
  const warnings = [...new Set(things.map(({ warning }) => warning))];
  return (
    <div className="grid grid-cols-1 gap-x-6 gap-y-1.5 p-3 max-md:pb-1.5 sm:p-4 md:grid-cols-2">
      <div className="grid grid-cols-1 content-between gap-2.5">
        <Verdict assessment={assessment} warning={sentences(...warnings)} missingLink={sectionLink('datos')} />
        <NextActionLink subject={subject} assessment={assessment} notices={notices} />
      </div>
      <Obligations lines={lines} />
    </div>
  );
}

/** How much, what to do first, how each obligation stands, and the way to each worksheet. */
export function AtAGlance({ subject, assessed }: { subject: RiskSubject; assessed: Resource<Pipeline> | null }) {
  return (
    <Card className="overflow-hidden">
      {assessed ? (
        <Loaded resource={assessed} what="la evaluación" inset>
          {({ riskAssessment, whatIf }) =>
            riskAssessment && <Answer subject={subject} assessment={riskAssessment} whatIf={whatIf} />
          }
        </Loaded>
      ) : (
        <div className="p-3 sm:p-4">
          <h2 className="font-semibold">Aún no tiene una evaluación</h2>
          <p className="text-[13px] text-muted-foreground">
            {subject.dataUpdatedAt
              ? 'Sus datos ya están cargados. Evalúalo para saber cuánto podría cobrarle el SII, y por qué.'
              : 'Trae sus registros de compras y ventas y sus F29. Después, evalúalo.'}
          </p>
        </div>
      )}
      <Worksheets subjectId={subject.id} assessed={assessed !== null} />
    </Card>
  );
}
