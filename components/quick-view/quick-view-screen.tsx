import { Loaded } from '@/components/common/loaded';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import type { RiskSubject } from '@/lib/contracts/risk-subject';
import { formatDate } from '@/lib/domain/calendar-date';
import { describeOutdated, keepsCutOff, type OutdatedReason } from '@/lib/domain/outdated';
import { AtAGlance } from './at-a-glance';
import { LatestRun } from './latest-run';
import { Sections } from './sections';
import { SubjectHeader } from './subject-header';
import { SubjectPage } from './subject-page';
import { useShownRun } from './use-shown-run';

interface OutdatedAlertProps {
  reasons: OutdatedReason[];
  /** A what-if is worked out again at its own date. */
  whatIf: boolean;
  busy: boolean;
  onRefresh(): void;
}

function OutdatedAlert({ reasons, whatIf, busy, onRefresh }: OutdatedAlertProps) {
  if (reasons.length === 0) return null;
  return (
    <Alert
      variant="warning"
      action={
        <Button size="sm" busy={busy} onClick={onRefresh}>
          {whatIf || keepsCutOff(reasons) ? 'Recalcular' : 'Actualizar'}
        </Button>
      }
    >
      Estas cifras están desactualizadas: {describeOutdated(reasons)}.
    </Alert>
  );
}

function QuickView({ subject }: { subject: RiskSubject }) {
  const shown = useShownRun(subject);
  const { latest, run, assessedId, assessed, whatIf, evaluating } = shown;
  return (
    <>
      <SubjectHeader subject={subject} assessedId={assessedId} evaluating={evaluating} onEvaluate={shown.evaluate} />
      {latest.isError && <Loaded resource={latest} what="el estado de su última evaluación" />}
      <LatestRun run={run} subject={subject} />
      {whatIf && (
        <Alert button={{ label: 'Volver a hoy', onClick: shown.backToToday }}>
          Simulación al {formatDate(whatIf.asOf)}. Queda en el historial, y no cambia la cartera.
        </Alert>
      )}
      <OutdatedAlert
        reasons={shown.outdated}
        whatIf={whatIf !== undefined}
        busy={evaluating}
        onRefresh={shown.recalculate}
      />
      <AtAGlance subject={subject} assessed={assessedId ? assessed : null} />
      <Sections subject={subject} assessed={assessed.data} />
    </>
  );
}

export default function QuickViewScreen() {
  return <SubjectPage>{(subject) => <QuickView key={subject.id} subject={subject} />}</SubjectPage>;
}
