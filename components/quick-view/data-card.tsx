import { DropZone } from '@/components/intake/drop-zone';
import { IntakeReport } from '@/components/intake/intake-report';
import { Card } from '@/components/ui/card';
import type { RiskSubject } from '@/lib/contracts/risk-subject';
import { SessionSync } from './session-sync';

/** The sync, and the drop zone. */
export function WaysIn({ subject }: { subject: RiskSubject }) {
  return (
    <>
      {!subject.sample && <SessionSync subject={subject} />}
      <DropZone subjectId={subject.id} prompt="Arrastra aquí sus archivos del SII" />
    </>
  );
}

/** For a worksheet, which may need one more file. */
export function DataCard({ subject }: { subject: RiskSubject }) {
  return (
    <Card aria-label="Sus datos" className="grid grid-cols-1 gap-3 p-3 sm:p-4">
      <WaysIn subject={subject} />
      <IntakeReport subjectId={subject.id} />
    </Card>
  );
}
