import { faArrowLeft, faUserSlash } from '@fortawesome/free-solid-svg-icons';
import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { EmptyState } from '@/components/common/empty-state';
import { Loaded } from '@/components/common/loaded';
import { Card } from '@/components/ui/card';
import { Icon } from '@/components/ui/icon';
import { ApiError } from '@/lib/client/api-error';
import { PATHS } from '@/lib/client/paths';
import { useSubject } from '@/lib/client/queries/subjects';
import type { RiskSubject } from '@/lib/contracts/risk-subject';

interface SubjectPageProps {
  /** It lies under the quick view, and leads back to that. */
  nested?: boolean;
  children(subject: RiskSubject): ReactNode;
}

/** A screen about the taxpayer that the route names. */
export function SubjectPage({ nested, children }: SubjectPageProps) {
  const id = encodeURIComponent(useParams().risksubjectid ?? '');
  const subject = useSubject(id);
  const gone = subject.error instanceof ApiError && [400, 404].includes(subject.error.status);
  const [back, label] =
    nested && !gone ? [PATHS.quickView(id), 'Volver al contribuyente'] : [PATHS.portfolio, 'Volver a la cartera'];
  return (
    <>
      <Link
        to={back}
        className="caption -mb-2 flex w-fit items-center gap-1.5 rounded-xs py-1 font-medium hover:text-primary sm:-mb-3"
      >
        <Icon icon={faArrowLeft} /> {label}
      </Link>
      {gone ? (
        <Card className="mt-2">
          <EmptyState icon={faUserSlash} title="Este contribuyente no está en tu cartera">
            Puede que alguien lo haya eliminado.
          </EmptyState>
        </Card>
      ) : (
        <Loaded resource={subject} what="el contribuyente">
          {children}
        </Loaded>
      )}
    </>
  );
}
