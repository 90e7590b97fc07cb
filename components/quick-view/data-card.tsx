import { DropZone } from '@/components/intake/drop-zone';
import { IntakeReport } from '@/components/intake/intake-report';
import { Card } from '@/components/ui/card';
import type { RiskSubject } from '@/lib/contracts/risk-subject';
import { formatPeriod } from '@/lib/domain/period';
import { SessionSync } from './session-sync';

export function DataCard({ subject }: { subject: RiskSubject }) {
  const { id, covered, sample } = subject;
  const prompt = covered
    ? `Datos hasta ${formatPeriod(covered.period)}. Arrastra aquí los nuevos`
    : 'Arrastra aquí sus archivos del SII';
  return (
    <Card
      aria-label="Sus datos"
      className="flex items-start gap-3 p-3 max-md:flex-col max-md:items-stretch sm:gap-4 sm:p-4"
    >
      <div className="grid min-w-0 flex-1 grid-cols-1 gap-3">
        <DropZone subjectId={id} prompt={prompt} />
        <IntakeReport subjectId={id} />
      </div>
      {!sample && <SessionSync subject={subject} />}
    </Card>
  );
}
