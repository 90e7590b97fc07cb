import { faChevronLeft, faChevronRight } from '@fortawesome/free-solid-svg-icons';
import { useNavigate, useParams } from 'react-router';
import { Loaded } from '@/components/common/loaded';
import { NotFoundPage } from '@/components/errors/error-page';
import { DataCard } from '@/components/quick-view/data-card';
import { SubjectPage } from '@/components/quick-view/subject-page';
import { WorksheetHeader } from '@/components/quick-view/worksheet-header';
import { Button } from '@/components/ui/button';
import { PATHS } from '@/lib/client/paths';
import { useDraft, useExportDraft } from '@/lib/client/queries/drafts';
import type { Draft } from '@/lib/contracts/draft';
import type { RiskSubject } from '@/lib/contracts/risk-subject';
import { periodOf } from '@/lib/domain/calendar-date';
import { DRAFT_DISCLAIMER } from '@/lib/domain/draft-labels';
import { addMonths, formatPeriod, isPeriod, type Period } from '@/lib/domain/period';
import { DraftForm } from './draft-form';
import { DraftSummary } from './draft-summary';
import { Remarks } from './remarks';
import { StillNeeded } from './still-needed';

/** Anything else is as quickly typed as uploaded. */
const needsFiles = ({ missing }: Draft): boolean => missing.some(({ input }) => input !== 'other');

function MonthDraft({ subject, period }: { subject: RiskSubject; period: Period }) {
  const navigate = useNavigate();
  const address = { subjectId: subject.id, period };
  const resource = useDraft(address);
  const exporting = useExportDraft(address);
  const goBy = (months: number) => navigate(PATHS.draft(subject.id, addMonths(period, months)), { replace: true });
  const isRunning = resource.data !== undefined && period >= periodOf(resource.data.asOf);
  return (
    <>
      <WorksheetHeader subject={subject} title={`F29 de ${formatPeriod(period)}`} exporting={exporting}>
        <Button variant="outline" size="icon" icon={faChevronLeft} aria-label="Mes anterior" onClick={() => goBy(-1)} />
        <Button
          variant="outline"
          size="icon"
          icon={faChevronRight}
          aria-label="Mes siguiente"
          disabled={isRunning}
          onClick={() => goBy(1)}
        />
      </WorksheetHeader>
      <Loaded key={period} resource={resource} what="el borrador">
        {(draft) => (
          <>
            <DraftSummary address={address} draft={draft} />
            <StillNeeded address={address} draft={draft} />
            {needsFiles(draft) && <DataCard subject={subject} />}
            <div className="flex items-start gap-3 max-md:flex-col max-md:items-stretch sm:gap-4">
              <div className="min-w-0 flex-1">
                <DraftForm subject={subject} address={address} draft={draft} />
              </div>
              <div className="grid grid-cols-1 gap-3 empty:hidden max-md:-order-1 sm:gap-4 md:w-80">
                <Remarks address={address} remarks={draft.remarks} />
              </div>
            </div>
            {!needsFiles(draft) && <DataCard subject={subject} />}
            <p className="caption">{DRAFT_DISCLAIMER}</p>
          </>
        )}
      </Loaded>
    </>
  );
}

export default function DraftScreen() {
  const { period = '' } = useParams();
  if (!isPeriod(period)) return <NotFoundPage />;
  return (
    <SubjectPage nested>{(subject) => <MonthDraft key={subject.id} subject={subject} period={period} />}</SubjectPage>
  );
}
