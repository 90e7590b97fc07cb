import { Loaded } from '@/components/common/loaded';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import type { RiskSubject } from '@/lib/contracts/risk-subject';
import { formatDate } from '@/lib/domain/calendar-date';
import { describeOutdated, keepsCutOff } from '@/lib/domain/outdated';
import { AtAGlance } from './at-a-glance';
import { LatestRun } from './latest-run';
import { Sections } from './sections';
import { SubjectHeader } from './subject-header';
import { SubjectPage } from './subject-page';
import { useShownRun } from './use-shown-run';

function QuickView({ subject }: { subject: RiskSubject }) {
  const shown = useShownRun(subject);
  const { latest, run, assessedId, assessed, whatIf, evaluating, outdated } = shown;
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
      {outdated.length > 0 && (
        <Alert
          variant="warning"
          action={
            <Button size="sm" busy={evaluating} onClick={shown.recalculate}>
              {/* A what-if is worked out again at its own date. */}
              {whatIf || keepsCutOff(outdated) ? 'Recalcular' : 'Actualizar'}
            </Button>
          }
        >
          Estas cifras están desactualizadas: {describeOutdated(outdated)}.
        </Alert>
      )}
      <AtAGlance subject={subject} assessed={assessedId ? assessed : null} />
      <Sections subject={subject} assessed={assessed.data} />
    </>
  );
}

export default function QuickViewScreen() {
  return <SubjectPage>{(subject) => <QuickView key={subject.id} subject={subject} />}</SubjectPage>;
}
