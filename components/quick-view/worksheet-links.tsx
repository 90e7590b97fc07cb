import { faChevronRight, faFilePen, faListOl, type IconDefinition } from '@fortawesome/free-solid-svg-icons';
import { Link } from 'react-router';
import { Icon } from '@/components/ui/icon';
import { PATHS } from '@/lib/client/paths';
import { lastMonth } from '@/lib/client/server-clock';
import type { Assessment } from '@/lib/contracts/assessment';
import { formatPeriod } from '@/lib/domain/period';
import { countSteps } from '@/lib/views/plan-reading';

function Tile({ to, icon, title, note }: { to: string; icon: IconDefinition; title: string; note: string }) {
  return (
    <Link
      to={to}
      className="flex flex-1 basis-72 items-center gap-3 rounded-lg border bg-card px-3 py-2 hover:bg-accent sm:px-4"
    >
      <Icon icon={icon} className="text-base text-primary" />
      <span className="min-w-0 flex-1">
        <span className="block text-sm font-semibold">{title}</span> <span className="caption block">{note}</span>
      </span>
      <Icon icon={faChevronRight} className="size-3 text-muted-foreground" />
    </Link>
  );
}

export function WorksheetLinks({ subjectId, assessment }: { subjectId: string; assessment: Assessment | undefined }) {
  const period = lastMonth();
  return (
    <div className="flex flex-wrap gap-2 sm:gap-4">
      {assessment && (
        <Tile
          to={PATHS.plan(subjectId)}
          icon={faListOl}
          title="Cómo regularizar"
          note={countSteps(assessment.corrections) || 'Qué rectificar, y lo que ya se rectificó'}
        />
      )}
      <Tile
        to={PATHS.draft(subjectId, period)}
        icon={faFilePen}
        title="Borrador del F29"
        note={`El de ${formatPeriod(period)}, desde sus registros`}
      />
    </div>
  );
}
