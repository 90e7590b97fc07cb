import { faArrowLeft, faUserSlash } from '@fortawesome/free-solid-svg-icons';
import type { ReactNode } from 'react';
import { Link, useLocation, useNavigate, useParams } from 'react-router';
import { EmptyState } from '@/components/common/empty-state';
import { Loaded } from '@/components/common/loaded';
import { screenBefore } from '@/components/layout/back';
import { buttonVariants } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { cn } from '@/components/ui/class-names';
import { Icon } from '@/components/ui/icon';
import { ApiError } from '@/lib/client/api-error';
import { PATHS } from '@/lib/client/paths';
import { useSubject } from '@/lib/client/queries/subjects';
import type { RiskSubject } from '@/lib/contracts/risk-subject';

/** Returns to where the user was, as it was left; with no such place, it goes to `otherwise`. */
export function BackLink({ otherwise, iconOnly }: { otherwise: string; iconOnly?: boolean }) {
  const navigate = useNavigate();
  const before = screenBefore(useLocation().pathname);
  const path = before?.path ?? otherwise;
  const label =
    path === PATHS.portfolio ? 'Volver a la cartera' : path === otherwise ? 'Volver al contribuyente' : 'Volver';
  return (
    <Link
      to={path}
      title={label}
      onClick={(event) => {
        if (!before || event.ctrlKey || event.metaKey) return;
        event.preventDefault();
        void navigate(-before.steps);
      }}
      className={
        iconOnly
          ? buttonVariants({ variant: 'ghost', size: 'icon-sm' })
          : 'caption -mb-2 flex w-fit items-center gap-1.5 rounded-xs py-1 font-medium hover:text-primary sm:-mb-3'
      }
    >
      <Icon icon={faArrowLeft} /> <span className={cn(iconOnly && 'sr-only')}>{label}</span>
    </Link>
  );
}

interface SubjectPageProps {
  /** It lies under the quick view, whose header has its own way back. */
  nested?: boolean;
  children(subject: RiskSubject): ReactNode;
}

/** A screen about the taxpayer that the route names. */
export function SubjectPage({ nested, children }: SubjectPageProps) {
  const id = encodeURIComponent(useParams().risksubjectid ?? '');
  const subject = useSubject(id);
  if (subject.error instanceof ApiError && [400, 404].includes(subject.error.status))
    return (
      <>
        <BackLink otherwise={PATHS.portfolio} />
        <Card className="mt-2">
          <EmptyState icon={faUserSlash} title="Este contribuyente no está en tu cartera">
            Puede que alguien lo haya eliminado.
          </EmptyState>
        </Card>
      </>
    );
  return (
    <>
      {nested && <BackLink otherwise={PATHS.quickView(id)} />}
      <Loaded resource={subject} what="el contribuyente">
        {children}
      </Loaded>
    </>
  );
}
