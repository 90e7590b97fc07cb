import { faCircleCheck, faCircleExclamation, faCircleQuestion } from '@fortawesome/free-solid-svg-icons';
import { Link } from 'react-router';
import { Section } from '@/components/common/section';
import { Badge } from '@/components/ui/badge';
import { Icon } from '@/components/ui/icon';
import { today } from '@/lib/client/server-clock';
import type { Assessment } from '@/lib/contracts/assessment';
import type { NoticeList } from '@/lib/contracts/notices';
import type { ObligationStatus } from '@/lib/contracts/obligations';
import type { Filing } from '@/lib/contracts/standing';
import { OBLIGATION_LABELS, OBLIGATION_STATE_LABELS } from '@/lib/domain/obligations';
import { formatObligationDate, obligationLines, withTodaysFiling } from '@/lib/views/obligation-lines';
import { tabLink } from './tab-links';

const LOOKS = {
  clear: { variant: 'success', icon: faCircleCheck },
  flagged: { variant: 'severe', icon: faCircleExclamation },
  'not-checked': { variant: 'outline', icon: faCircleQuestion },
} as const;

function detailLink({ obligation, state }: ObligationStatus): string {
  if (obligation === 'notices') return tabLink('notificaciones');
  return tabLink(state === 'flagged' ? 'hallazgos' : 'cobertura');
}

function Line({ line }: { line: ObligationStatus }) {
  const { variant, icon } = LOOKS[line.state];
  return (
    <li className="grid grid-cols-[1fr_auto] items-baseline gap-x-3 gap-y-0.5 border-t px-3 py-2 text-[13px] sm:px-4 md:grid-cols-[8rem_9.5rem_1fr_auto]">
      <Link to={detailLink(line)} className="w-fit rounded-xs font-semibold hover:text-primary hover:underline">
        {OBLIGATION_LABELS[line.obligation]}
      </Link>
      <Badge variant={variant}>
        <Icon icon={icon} /> {OBLIGATION_STATE_LABELS[line.state]}
      </Badge>
      <p className="wrap-anywhere max-md:col-span-2">
        {line.summary} {line.toCheck && <span className="text-muted-foreground">{line.toCheck}</span>}
      </p>
      <p className="caption figure">{formatObligationDate(line)}</p>
    </li>
  );
}

interface ObligationsCardProps {
  assessment: Assessment;
  notices: NoticeList | null;
  /** Null for a what-if, which is not about today. */
  filing: Filing | null;
}

export function ObligationsCard({ assessment, notices, filing }: ObligationsCardProps) {
  return (
    <Section title="¿Está en orden con el SII?" flush>
      <ul aria-label="Obligaciones">
        {obligationLines(assessment, notices).map((line) => (
          <Line key={line.obligation} line={filing ? withTodaysFiling(line, filing, today()) : line} />
        ))}
      </ul>
    </Section>
  );
}
