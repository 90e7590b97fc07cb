import { faFilePen, faKey, faPlay, faTrashCan } from '@fortawesome/free-solid-svg-icons';
import { useNavigate } from 'react-router';
import { Coverage, LevelBadge, OutdatedBadge, SampleBadge, StatusBadge } from '@/components/common/badges';
import { Pesos } from '@/components/common/pesos';
import { SubjectLink } from '@/components/common/subject-link';
import { Badge } from '@/components/ui/badge';
import { Icon } from '@/components/ui/icon';
import { Checkbox } from '@/components/ui/input';
import { Menu } from '@/components/ui/menu';
import { useStartPipeline } from '@/lib/client/queries/pipelines';
import { useMembers } from '@/lib/client/queries/settings';
import { NO_OWNER } from '@/lib/client/queries/subjects';
import { lastMonth, today } from '@/lib/client/server-clock';
import { useLiveStatus } from '@/lib/client/stores/pipelines';
import type { RiskSubject } from '@/lib/contracts/risk-subject';
import type { Filing } from '@/lib/contracts/standing';
import { PATHS } from '@/lib/domain/pages';
import { formatPeriodShort } from '@/lib/domain/period';
import { isRunning, PipelineStatus } from '@/lib/domain/pipeline-status';
import { formatRut } from '@/lib/domain/rut';
import { describeFiling, describeMonthsSince, FILING_LABELS } from '@/lib/views/standing-words';
import { CREDENTIAL_LABELS, needsNewClave } from './portfolio-labels';

/** Someone who works alone is not told that a client has no owner. */
function OwnerName({ id }: { id: string | null }) {
  const members = useMembers().data?.members ?? [];
  const name = id ? members.find((member) => member.id === id)?.name : members.length > 1 && NO_OWNER;
  return name && <span>{name}</span>;
}

const FILING_TONES: Partial<Record<Filing['state'], string>> = {
  filed: 'text-success',
  due: 'font-medium text-warning',
  'due-without-payment': 'font-medium text-warning',
  unconfirmed: 'font-medium text-warning',
  overdue: 'font-medium text-destructive',
};

function F29State({ filing }: RiskSubject) {
  return (
    <span title={describeFiling(filing, today())} className={FILING_TONES[filing.state]}>
      {formatPeriodShort(filing.period)}: {FILING_LABELS[filing.state]}
      {filing.overdue > 1 && ` (+${filing.overdue - 1})`}
    </span>
  );
}

function CoveredUntil({ covered, dataUpdatedAt }: RiskSubject) {
  if (!covered) return dataUpdatedAt ? 'Sin registros' : 'Sin archivos';
  return (
    <>
      <span className="md:hidden">Hasta </span>
      {formatPeriodShort(covered.period)}
      {covered.monthsSince > 0 && (
        <span className={`block text-xs ${covered.monthsSince > 1 ? 'font-medium text-warning' : ''}`}>
          {describeMonthsSince(covered)}
        </span>
      )}
    </>
  );
}

/** A clave that last worked says nothing while the SII does not answer. */
function Access({ credentials: { state }, sourceFailure }: RiskSubject) {
  if (sourceFailure && !needsNewClave(state))
    return (
      <Badge variant="warning" title={sourceFailure}>
        Lectura incompleta
      </Badge>
    );
  if (state === 'none') return null;
  if (needsNewClave(state)) return <Badge variant="destructive">{CREDENTIAL_LABELS[state]}</Badge>;
  return (
    <span title={CREDENTIAL_LABELS[state]} className="flex">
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

/** A table row when wide; narrow, the same cells fall into a few lines. */
export function SubjectRow({ subject, selected, onSelect, onDelete }: SubjectRowProps) {
  const { assessment } = subject;
  const status = useLiveStatus(subject);
  const start = useStartPipeline();
  const navigate = useNavigate();
  const rut = formatRut(subject.rut);
  return (
    <tr
      data-selected={selected || undefined}
      className="relative grid-cols-[1fr_auto] items-baseline gap-x-2 gap-y-1 border-t hover:bg-muted/50 data-selected:bg-accent/60 max-md:grid max-md:py-2.5 max-md:pr-3 max-md:pl-9 sm:max-md:pl-10 md:*:px-2 md:*:py-2"
    >
      <td className="top-3 left-3 max-md:absolute sm:left-4 md:pl-4!">
        <Checkbox
          aria-label={`Seleccionar ${rut}`}
          checked={selected}
          onChange={(event) => onSelect(event.target.checked)}
          className="block"
        />
      </td>
      <td className="col-span-2 text-sm max-md:pr-7">
        <SubjectLink id={subject.id} name={subject.name} />
        <span className="caption flex flex-wrap items-center gap-x-2 gap-y-0.5">
          {subject.name !== rut && rut} <SampleBadge sample={subject.sample} />
          <OwnerName id={subject.ownerId} />
          <Access {...subject} />
          <OutdatedBadge reasons={assessment?.outdated} />
          {status === PipelineStatus.Error && <Badge variant="destructive">Evaluación fallida</Badge>}
        </span>
      </td>
      <td className="min-w-0">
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
      <td className="text-right md:pr-5!">
        <Pesos value={assessment?.exposure} className={assessment?.exposure ? 'text-sm font-semibold' : undefined} />
        {assessment?.provisional && <span className="caption block">provisional</span>}
        {Boolean(assessment?.contingentExposure) && (
          <span className="caption block whitespace-nowrap">
            <Pesos value={assessment?.contingentExposure} />{' '}
            <abbr title="contingente" className="no-underline">
              conting.
            </abbr>
          </span>
        )}
      </td>
      <td className="text-muted-foreground max-md:text-xs md:whitespace-nowrap">
        <span className="md:hidden">F29 </span>
        <F29State {...subject} />
      </td>
      <td className="whitespace-nowrap text-muted-foreground max-md:text-right max-md:text-xs">
        <CoveredUntil {...subject} />
      </td>
      <td className="top-1 right-1 max-md:absolute md:w-12 md:py-1!">
        <Menu
          variant="ghost"
          size="icon-sm"
          aria-label={`Acciones de ${rut}`}
          items={[
            { label: 'Evaluar', icon: faPlay, onSelect: () => start.mutate({ riskSubjectId: subject.id }) },
            {
              label: 'Borrador del F29',
              icon: faFilePen,
              onSelect: () => void navigate(PATHS.draft(subject.id, lastMonth())),
            },
            { label: 'Eliminar', icon: faTrashCan, onSelect: onDelete },
          ]}
        />
      </td>
    </tr>
  );
}
