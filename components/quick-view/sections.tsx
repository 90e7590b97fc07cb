import { useState } from 'react';
import { Link, useSearchParams } from 'react-router';
import { IntakeReport } from '@/components/intake/intake-report';
import { scrollToElement } from '@/components/layout/scrolling';
import { Card } from '@/components/ui/card';
import { useSessionSyncs } from '@/lib/client/stores/session-syncs';
import type { Pipeline } from '@/lib/contracts/pipeline';
import type { RiskSubject } from '@/lib/contracts/risk-subject';
import { DataSection } from './data/data-section';
import { FindingsSection } from './findings/findings-section';
import { ProfileTab } from './profile/profile-tab';
import { SECTIONS, SECTIONS_ANCHOR, type SectionName } from './section-links';
import { NoticesSection } from './sii-notices/notices-section';
import { MonthsSection } from './trends/months-section';
import { TrendsSection } from './trends/trends-section';

/** With none named, it is the findings; but the data before a first evaluation, and through a sync of this visit. */
function useSection(subjectId: string, assessed: boolean): SectionName {
  const [params] = useSearchParams();
  const sync = useSessionSyncs((syncs) => syncs[subjectId]);
  const [earlierSync] = useState(sync);
  const syncing = params.has('sincronizar') || sync?.state === 'running' || sync !== earlierSync;
  const named = (Object.keys(SECTIONS) as SectionName[]).find((name) => name === params.get('tab'));
  return named ?? (params.has('hallazgo') || (assessed && !syncing) ? 'hallazgos' : 'datos');
}

/** A section that would open under the fold, or above the top, is brought into view. */
function showSection() {
  const start = document.getElementById(SECTIONS_ANCHOR);
  const top = start?.getBoundingClientRect().top ?? 0;
  if (start && (top < 0 || top > innerHeight - 300)) queueMicrotask(() => scrollToElement(start));
}

export function Sections({ subject, assessed }: { subject: RiskSubject; assessed: Pipeline | undefined }) {
  const assessment = assessed?.riskAssessment;
  const shown = useSection(subject.id, Boolean(assessment ?? subject.assessment));
  return (
    <div
      id={SECTIONS_ANCHOR}
      className="grid scroll-mt-12 grid-cols-1 content-start lg:scroll-mt-0 gap-3 max-md:min-h-[calc(100dvh-9rem)] sm:gap-4"
    >
      <nav
        aria-label="Secciones del contribuyente"
        className="sticky top-12 z-10 flex border-b bg-background max-sm:-mx-3 max-sm:px-1.5 lg:top-0"
      >
        {Object.entries(SECTIONS).map(([name, label]) => (
          <Link
            key={name}
            to={`?tab=${name}`}
            replace={name === shown}
            aria-current={name === shown ? 'page' : undefined}
            onClick={showSection}
            className="-mb-px -scroll-mt-24 border-b-2 border-transparent py-2.5 text-center text-xs font-medium text-muted-foreground -outline-offset-2 hover:text-foreground aria-[current]:border-primary aria-[current]:text-primary max-sm:flex-auto sm:px-4 sm:text-sm"
          >
            {label}
          </Link>
        ))}
      </nav>
      {/* Files can be dropped on any section. */}
      <Card className="p-3 empty:hidden sm:px-4">
        <IntakeReport subjectId={subject.id} />
      </Card>
      {shown === 'hallazgos' &&
        (assessment ? (
          <FindingsSection assessment={assessment} pipelineId={assessed._id} subject={subject} />
        ) : (
          !subject.assessment && <p className="caption">Sus hallazgos aparecerán con la primera evaluación.</p>
        ))}
      {shown === 'datos' && <DataSection subject={subject} assessment={assessment} />}
      {shown === 'tendencias' && (
        <>
          {assessment && <MonthsSection assessment={assessment} />}
          <TrendsSection subject={subject} assessment={assessment} />
        </>
      )}
      {shown === 'notificaciones' && <NoticesSection subjectId={subject.id} />}
      {shown === 'ficha' && <ProfileTab subject={subject} />}
    </div>
  );
}
