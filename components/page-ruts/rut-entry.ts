import { CREDENTIAL_LABELS, needsNewClave } from '@/components/portfolio/portfolio-labels';
import type { Pipeline } from '@/lib/contracts/pipeline';
import type { ScreenedRut } from '@/lib/contracts/screening';
import type { SeenRut } from '@/lib/contracts/shell';
import type { OutdatedReason } from '@/lib/domain/outdated';
import type { RiskLevel } from '@/lib/domain/risk-level';

export interface EntrySubject {
  id: string;
  status: Pipeline['status'] | null;
  latestPipelineId?: string | null;
  level: RiskLevel | null;
  exposure: number | null;
  sample: boolean;
  outdated?: OutdatedReason[];
  /** What keeps new data from arriving. */
  trouble?: string | null;
}

/** One line of a list of RUTs. */
export interface RutEntry extends SeenRut {
  /** Null if it is not in the portfolio, and undefined until the server has said. */
  subject: EntrySubject | null | undefined;
  registry?: ScreenedRut['registry'];
}

type KnownSubject = NonNullable<ScreenedRut['subject']> & { sample?: boolean; latestPipelineId?: string | null };

export const entrySubject = ({
  id,
  status,
  latestPipelineId,
  assessment,
  sample,
  credentials,
  sourceFailure,
}: KnownSubject): EntrySubject => ({
  id,
  status,
  latestPipelineId,
  level: assessment?.level ?? null,
  exposure: assessment?.exposure ?? null,
  sample: sample ?? false,
  outdated: assessment?.outdated,
  trouble: needsNewClave(credentials.state)
    ? CREDENTIAL_LABELS[credentials.state]
    : sourceFailure && 'Lectura incompleta',
});

export function screenedEntry(seen: SeenRut, screened: ScreenedRut | undefined): RutEntry {
  if (!screened) return { ...seen, subject: undefined };
  const { subject, registry } = screened;
  return {
    rut: seen.rut,
    name: subject?.name ?? registry.name ?? seen.name,
    subject: subject && entrySubject(subject),
    registry,
  };
}
