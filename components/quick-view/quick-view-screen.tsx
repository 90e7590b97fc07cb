import { Loaded } from '@/components/common/loaded';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { useNotices } from '@/lib/client/queries/notices';
import type { RiskSubject } from '@/lib/contracts/risk-subject';
import { formatDate } from '@/lib/domain/calendar-date';
import { OutdatedAlert, PendingNoticeAlert, StandingAlerts } from './alerts';
import { DataCard } from './data-card';
import { DetailTabs } from './detail-tabs';
import { LatestRun } from './latest-run';
import { ObligationsCard } from './obligations-card';
import { PaymentsCard } from './payments/payments-card';
import { ResultCard } from './result-card';
import { SubjectHeader } from './subject-header';
import { SubjectPage } from './subject-page';
import { useShownRun } from './use-shown-run';
import { WorksheetLinks } from './worksheet-links';

function QuickView({ subject }: { subject: RiskSubject }) {
  const shown = useShownRun(subject);
  const { latest, run, assessedId, assessed, whatIf, evaluating } = shown;
  const assessment = assessed.data?.riskAssessment;
  const notices = useNotices(subject.id);
  return (
    <>
      <SubjectHeader subject={subject} assessedId={assessedId} evaluating={evaluating} onEvaluate={shown.evaluate} />
      {latest.isError && (
        <Loaded resource={latest} what="el estado de su última evaluación">
          {() => null}
        </Loaded>
      )}
      <LatestRun run={run} subject={subject} />
      {whatIf && (
        <Alert
          action={
            <Button variant="outline" size="sm" onClick={shown.backToToday}>
              Volver a hoy
            </Button>
          }
        >
          Simulación al {formatDate(whatIf.asOf)}. Queda en el historial, y no cambia la cartera.
        </Alert>
      )}
      <OutdatedAlert
        reasons={shown.outdated}
        whatIf={whatIf !== undefined}
        busy={evaluating}
        onRefresh={shown.recalculate}
      />
      <StandingAlerts subject={subject} assessed={assessed.data} />
      {notices.data && <PendingNoticeAlert list={notices.data} />}
      <ResultCard subject={subject} assessed={assessedId ? assessed : null} />
      <WorksheetLinks subjectId={subject.id} assessment={assessment} />
      {assessment && !notices.isPending && (
        <ObligationsCard
          assessment={assessment}
          notices={notices.data ?? null}
          filing={assessed.data?.whatIf ? null : subject.filing}
        />
      )}
      {assessment?.payments.length ? <PaymentsCard subjectId={subject.id} payments={assessment.payments} /> : null}
      <DataCard subject={subject} />
      <DetailTabs subject={subject} assessed={assessed.data} />
    </>
  );
}

export default function QuickViewScreen() {
  return <SubjectPage>{(subject) => <QuickView key={subject.id} subject={subject} />}</SubjectPage>;
}
