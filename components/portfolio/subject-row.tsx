import { faKey, faTrashCan } from '@fortawesome/free-solid-svg-icons';
import { Coverage } from '@/components/common/coverage';
import { LevelBadge } from '@/components/common/level-badge';
import { Pesos } from '@/components/common/pesos';
import { StatusBadge } from '@/components/common/status-badge';
import { SubjectLink } from '@/components/common/subject-link';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Icon } from '@/components/ui/icon';
import { Checkbox } from '@/components/ui/input';
import { useLiveStatus } from '@/lib/client/stores/pipelines';
import type { CredentialState, RiskSubject } from '@/lib/contracts/risk-subject';
import { formatDate } from '@/lib/domain/calendar-date';
import { formatPeriodShort } from '@/lib/domain/period';
import { isRunning, PipelineStatus } from '@/lib/domain/pipeline-status';
import { formatRut } from '@/lib/domain/rut';
import { santiagoDate } from '@/lib/domain/santiago-time';
import { CREDENTIAL_LABELS, needsNewClave } from './credential-labels';

const F29_STATES = {
  filed: { label: 'presentado', tone: 'text-success' },
  pending: { label: 'pendiente', tone: 'font-medium text-warning' },
  unknown: { label: 'sin datos', tone: '' },
};

function Clave({ state }: { state: CredentialState }) {
  if (state === 'none') return null;
  if (needsNewClave(state)) return <Badge variant="destructive">{CREDENTIAL_LABELS[state]}</Badge>;
  return (
    <span title={CREDENTIAL_LABELS[state]} className="caption ml-0.5">
      <Icon icon={faKey} className="size-2.5" />
      <span className="sr-only">{CREDENTIAL_LABELS[state]}</span>
    </span>
  );
}

interface SubjectRowProps {
  subject: RiskSubject;
  selected: boolean;
  onSelect(selected: boolean): void;
  onDelete(): void;
}

/** A table row when wide; narrow, the same cells fall into three lines. */
export function SubjectRow({ subject, selected, onSelect, onDelete }: SubjectRowProps) {
  const { assessment, f29, dataUpdatedAt } = subject;
  const status = useLiveStatus(subject);
  const rut = formatRut(subject.rut);
  return (
    <tr
      data-selected={selected || undefined}
      className="relative grid-cols-[auto_1fr_auto] items-center gap-x-2 gap-y-1 border-t hover:bg-muted/50 data-selected:bg-accent/60 max-md:grid max-md:py-2.5 max-md:pr-3 max-md:pl-9 sm:max-md:pl-10 md:*:px-2 md:*:py-2"
    >
      <td className="top-3 left-3 max-md:absolute sm:left-4 md:pl-4!">
        <Checkbox
          aria-label={`Seleccionar ${rut}`}
          checked={selected}
          onChange={(event) => onSelect(event.target.checked)}
          className="block"
        />
      </td>
      <td className="col-span-3 text-sm max-md:pr-7">
        <SubjectLink {...subject} /> <Clave state={subject.credentials.state} />{' '}
        {status === PipelineStatus.Error && <Badge variant="destructive">Evaluación fallida</Badge>}
      </td>
      <td className="figure row-start-3 text-muted-foreground max-md:text-xs">{rut}</td>
      <td className="col-span-2 row-start-2 min-w-0">
        <span className="flex items-center gap-x-2 max-md:flex-wrap">
          {status && isRunning(status) ? (
            <StatusBadge status={status} />
          ) : (
            <>
              <LevelBadge level={assessment?.level} className="min-w-14 justify-center" />
              {assessment && <Coverage of={assessment} />}
            </>
          )}
        </span>
      </td>
      <td className="col-start-3 row-start-2 text-right md:pr-5!">
        <Pesos value={assessment?.exposure} className={assessment?.exposure ? 'text-sm font-semibold' : undefined} />
        {assessment?.provisional && <span className="caption block">provisional</span>}
      </td>
      <td className="col-span-2 col-start-2 row-start-3 whitespace-nowrap text-muted-foreground max-md:text-right max-md:text-xs">
        <span className="md:hidden">F29 </span>
        {formatPeriodShort(f29.period)}:{' '}
        <span className={F29_STATES[f29.state].tone}>{F29_STATES[f29.state].label}</span>
      </td>
      <td className="figure col-span-3 text-muted-foreground max-md:-mt-0.5 max-md:text-xs">
        {dataUpdatedAt && <span className="md:hidden">Datos al </span>}
        {dataUpdatedAt ? formatDate(santiagoDate(dataUpdatedAt)) : 'Sin archivos'}
      </td>
      <td className="top-1 right-1 max-md:absolute md:w-12 md:py-1!">
        <Button variant="ghost" size="icon-sm" icon={faTrashCan} aria-label={`Eliminar ${rut}`} onClick={onDelete} />
      </td>
    </tr>
  );
}
