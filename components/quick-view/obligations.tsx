import { faCircleCheck, faCircleExclamation, faCircleQuestion } from '@fortawesome/free-solid-svg-icons';
import { useState } from 'react';
import { Link } from 'react-router';
import { cn } from '@/components/ui/class-names';
import { Icon } from '@/components/ui/icon';
import type { ObligationStatus } from '@/lib/contracts/obligations';
import { OBLIGATION_LABELS, OBLIGATION_STATE_LABELS, type Obligation } from '@/lib/domain/obligations';
import { formatObligationDate } from '@/lib/views/obligation-lines';
import { type SectionName, sectionLink } from './section-links';

const MARKS = {
  clear: { icon: faCircleCheck, tone: 'text-success' },
  flagged: { icon: faCircleExclamation, tone: 'text-destructive' },
  'not-checked': { icon: faCircleQuestion, tone: 'text-muted-foreground' },
};

/** So that all fit in one row of the panel. */
const SHORT_LABELS: Partial<Record<Obligation, string>> = { returns: 'F29', 'other-taxes': 'Otros', notices: 'Avisos' };

function whereToLook({ obligation, state }: ObligationStatus): [SectionName, label: string] {
  if (obligation === 'notices') return ['notificaciones', 'Ver las notificaciones'];
  return state === 'flagged' ? ['hallazgos', 'Ver los hallazgos'] : ['datos', 'Ver los datos'];
}

/** Narrow, a row of marks, each of which unfolds its line. Wide, every line shows. */
export function Obligations({ lines }: { lines: ObligationStatus[] }) {
  const [unfolded, setUnfolded] = useState<Obligation | null>(null);
  return (
    <ul aria-label="Obligaciones" className="flex flex-wrap content-start text-[13px] md:grid md:gap-2">
      {lines.map((line) => {
        const { obligation, state, summary, toCheck } = line;
        const [section, action] = whereToLook(line);
        const mark = <Icon icon={MARKS[state].icon} className={`text-base ${MARKS[state].tone}`} />;
        const label = OBLIGATION_LABELS[obligation];
        const open = unfolded === obligation;
        return (
          <li key={obligation} className="max-md:contents">
            <button
              type="button"
              aria-label={`${SHORT_LABELS[obligation] ?? label}: ${OBLIGATION_STATE_LABELS[state]}`}
              aria-expanded={open}
              onClick={() => setUnfolded(open ? null : obligation)}
              className="grid flex-auto justify-items-center gap-0.5 rounded-md py-1.5 text-[11px] -outline-offset-2 hover:bg-muted aria-expanded:bg-muted md:hidden"
            >
              {mark}
              {SHORT_LABELS[obligation] ?? label}
            </button>
            <div className={cn('order-last flex basis-full gap-2 max-md:mt-1.5', !open && 'max-md:hidden')}>
              <span className="pt-px max-md:hidden">{mark}</span>
              <p className="min-w-0 flex-1 wrap-anywhere">
                <strong className="font-semibold">
                  {label}: {OBLIGATION_STATE_LABELS[state]}.
                </strong>{' '}
                {/* Wide, the verdict beside it already says what was not checked. */}
                <span className={cn(summary.startsWith('No se revisó') && 'md:hidden')}>{summary}</span>{' '}
                <span className="text-muted-foreground md:hidden">{toCheck} </span>
                <span className="caption whitespace-nowrap">{formatObligationDate(line)}.</span>{' '}
                <Link to={sectionLink(section)} className="link text-xs md:hidden">
                  {action}
                </Link>
              </p>
            </div>
          </li>
        );
      })}
    </ul>
  );
}
