import { faPlay, faPlus } from '@fortawesome/free-solid-svg-icons';
import { Link } from 'react-router';
import { LevelBadge, OutdatedBadge, SampleBadge } from '@/components/common/badges';
import { Pesos } from '@/components/common/pesos';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { cn } from '@/components/ui/class-names';
import { PATHS } from '@/lib/client/paths';
import { lastMonth } from '@/lib/client/server-clock';
import { useLiveStatus } from '@/lib/client/stores/pipelines';
import { formatDate } from '@/lib/domain/calendar-date';
import { formatPeriod } from '@/lib/domain/period';
import { isRunning, PipelineStatus, STATUS_LABELS } from '@/lib/domain/pipeline-status';
import { formatRut } from '@/lib/domain/rut';
import type { EntrySubject, RutEntry } from './rut-entry';

export interface RowActions {
  open(subjectId: string): void;
  add(entry: RutEntry): void;
  evaluate(subjectId: string): void;
}

const NOT_A_CLIENT = { id: '', status: null };

function RegistryState({ registry }: Pick<RutEntry, 'registry'>) {
  if (registry?.state === 'closed')
    return <Badge variant="warning">Término de giro{registry.closedOn && ` ${formatDate(registry.closedOn)}`}</Badge>;
  if (registry?.state === 'active') return <span>Vigente en la nómina</span>;
  return registry?.state === 'not-listed' && <span>No figura en la nómina</span>;
}

function Standing({ subject, status }: { subject: EntrySubject; status: EntrySubject['status'] }) {
  if (status && isRunning(status)) return <Badge>{STATUS_LABELS[status]}</Badge>;
  const hasFailed = status === PipelineStatus.Error;
  return (
    <>
      {(subject.level || !hasFailed) && <LevelBadge level={subject.level} />}
      {Boolean(subject.exposure) && <Pesos value={subject.exposure} className="font-medium text-foreground" />}
      <OutdatedBadge reasons={subject.outdated} />
      {subject.trouble && <Badge variant="destructive">{subject.trouble}</Badge>}
      {hasFailed && <Badge variant="destructive">Falló la última evaluación</Badge>}
    </>
  );
}

interface RutRowProps {
  entry: RutEntry;
  actions: RowActions;
  /** The row that Enter acts on. */
  isDefault?: boolean;
  /** The SII's own F29 is open beside it. */
  offersDraft?: boolean;
}

export function RutRow({ entry, actions, isDefault, offersDraft }: RutRowProps) {
  const { subject, registry } = entry;
  const status = useLiveStatus(subject ?? NOT_A_CLIENT);
  const rut = formatRut(entry.rut);
  const title = entry.name ?? rut;
  return (
    <li className={cn('flex items-center gap-2 px-3 py-2', isDefault && 'bg-accent/60')}>
      <div className="grid min-w-0 flex-1 grid-cols-1 gap-0.5">
        {subject ? (
          <button
            type="button"
            title={title}
            className="w-fit max-w-full truncate rounded-xs text-[13px] font-medium hover:text-primary hover:underline"
            onClick={() => actions.open(subject.id)}
          >
            {title}
          </button>
        ) : (
          <span title={title} className="truncate text-[13px] font-medium">
            {title}
          </span>
        )}
        <p aria-live={subject ? 'polite' : undefined} className="caption flex flex-wrap items-center gap-x-2 gap-y-0.5">
          {title !== rut && <span className="figure">{rut}</span>}
          {subject && <Standing subject={subject} status={status} />}
          <SampleBadge sample={subject?.sample ?? false} />
          <RegistryState registry={registry} />
        </p>
        {subject && offersDraft && (
          <Link to={PATHS.draft(subject.id, lastMonth())} className="link w-fit py-0.5 text-[13px]">
            Ver su borrador del F29 de {formatPeriod(lastMonth())}
          </Link>
        )}
      </div>
      {subject ? (
        <Button
          data-row-action
          variant="secondary"
          size="icon-sm"
          icon={faPlay}
          title="Evaluar"
          aria-label={`Calcular el riesgo de ${title}`}
          busy={status !== null && isRunning(status)}
          onClick={() => actions.evaluate(subject.id)}
        />
      ) : (
        <Button
          data-row-action
          variant="outline"
          size="icon-sm"
          icon={faPlus}
          title="Agregar a la cartera"
          aria-label={`Agregar ${rut}`}
          disabled={subject === undefined}
          onClick={() => actions.add(entry)}
        />
      )}
    </li>
  );
}
