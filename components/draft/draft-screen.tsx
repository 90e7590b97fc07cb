import { faChevronLeft, faChevronRight } from '@fortawesome/free-solid-svg-icons';
import { useNavigate, useParams } from 'react-router';
import { Loaded } from '@/components/common/loaded';
import { NotFoundPage } from '@/components/errors/error-page';
import { FetchProposal } from '@/components/proposal/fetch-proposal';
import { SubjectPage } from '@/components/quick-view/subject-page';
import { WorksheetHeader } from '@/components/quick-view/worksheet-header';
import { Button } from '@/components/ui/button';
import { call } from '@/lib/client/api';
import { PATHS } from '@/lib/client/paths';
import { useDraft } from '@/lib/client/queries/drafts';
import type { RiskSubject } from '@/lib/contracts/risk-subject';
import { periodOf } from '@/lib/domain/calendar-date';
import { addMonths, formatPeriod, isPeriod, type Period } from '@/lib/domain/period';
import { f29View } from '@/lib/views/draft-reading';
import { DraftSummary } from './draft-summary';
import { Worksheet } from './worksheet';

function MonthDraft({ subject, period }: { subject: RiskSubject; period: Period }) {
  const navigate = useNavigate();
  const address = { subjectId: subject.id, period };
  const resource = useDraft(address);
  const download = (format: 'pdf' | 'xlsx') => call('exportDraft', { params: { id: subject.id, period, format } });
  const goBy = (months: number) => navigate(PATHS.draft(subject.id, addMonths(period, months)), { replace: true });
  const isRunning = resource.data !== undefined && period >= periodOf(resource.data.asOf);
  return (
    <>
      <WorksheetHeader subject={subject} title={`F29 de ${formatPeriod(period)}`} download={download}>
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
            <Worksheet
              subject={subject}
              address={address}
              view={f29View(draft)}
              footer={<FetchProposal subject={subject} period={period} />}
            />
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
