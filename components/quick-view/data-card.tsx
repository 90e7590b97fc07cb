import { Section } from '@/components/common/section';
import { DropZone } from '@/components/intake/drop-zone';
import { IntakeReport } from '@/components/intake/intake-report';
import type { RiskSubject } from '@/lib/contracts/risk-subject';
import { formatInstant } from '@/lib/domain/santiago-time';
import { SessionSync } from './session-sync';

export function DataCard({ subject }: { subject: RiskSubject }) {
  const { id, dataUpdatedAt, sample } = subject;
  return (
    <Section
      title="Sus datos"
      action={<p className="caption">{dataUpdatedAt ? `Al ${formatInstant(dataUpdatedAt)}` : 'Aún no hay'}</p>}
    >
      <DropZone subjectId={id} prompt="Arrastra sus archivos del SII" />
      <IntakeReport subjectId={id} />
      {!sample && <SessionSync subject={subject} />}
    </Section>
  );
}
