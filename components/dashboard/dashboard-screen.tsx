import { faUsers } from '@fortawesome/free-solid-svg-icons';
import { lazy, Suspense, useState } from 'react';
import { Link } from 'react-router';
import { EmptyState } from '@/components/common/empty-state';
import { Loaded } from '@/components/common/loaded';
import { PageHeader } from '@/components/common/page-header';
import { useAfterFirstPaint } from '@/components/layout/scrolling';
import { OwnerFilter } from '@/components/owners/owner-filter';
import { SampleBanner } from '@/components/samples/samples';
import { Alert } from '@/components/ui/alert';
import { ToggleGroup } from '@/components/ui/toggle-group';
import { PATHS } from '@/lib/client/paths';
import { useDashboard } from '@/lib/client/queries/dashboard';
import { useIsAdmin } from '@/lib/client/stores/session';
import { useResource } from '@/lib/client/use-resource';
import type { PortfolioStatistics } from '@/lib/contracts/dashboard';
import { formatDateLong } from '@/lib/domain/calendar-date';
import { DeadlineCard } from './deadline-card';
import { ExposureCard } from './exposure-card';
import { OwnFollowUps } from './own-follow-ups';
import { StandingCard } from './standing-card';
import { WorkListCard } from './work-list-card';

function OverdueBackup() {
  const { first, second } = useResource('getBackups', useIsAdmin() ? {} : null).data ?? {};
  if (!first?.overdue && !second?.overdue) return null;
  return (
    <Alert
      variant="warning"
      action={
        <Link className="link" to={`${PATHS.settings}?tab=respaldos`}>
          Ver los respaldos
        </Link>
      }
    >
      {first?.overdue ? 'No hay un respaldo' : 'La segunda carpeta no recibe un respaldo'} desde hace más de tres días.
    </Alert>
  );
}

const Welcome = lazy(() => import('./welcome'));
const Outlook = lazy(() => import('./outlook'));

function Overview({ statistics, sample }: { statistics: PortfolioStatistics; sample: boolean | undefined }) {
  const painted = useAfterFirstPaint();
  if (statistics.subjects.count === 0)
    return (
      <>
        <OwnFollowUps />
        <EmptyState icon={faUsers} title="Nadie coincide con este filtro">
          Los responsables se asignan en Contribuyentes o en Cierre.
        </EmptyState>
      </>
    );
  return (
    <div className="grid grid-cols-1 items-start gap-3 sm:grid-cols-2 sm:gap-4 md:grid-cols-3">
      <div className="flex flex-col gap-3 self-stretch sm:col-span-2 sm:gap-4">
        <WorkListCard sample={sample} className="flex-1" />
        <OwnFollowUps />
      </div>
      <div className="grid grid-cols-1 gap-3 sm:gap-4 sm:max-md:col-span-2 sm:max-md:grid-cols-2">
        <DeadlineCard sample={sample} />
        <ExposureCard statistics={statistics} />
        <StandingCard statistics={statistics} className="sm:max-md:col-span-2" />
      </div>
      <Suspense>{painted && <Outlook statistics={statistics} sample={sample} />}</Suspense>
    </div>
  );
}

export function DashboardScreen() {
  const [askedForSamples, setAskedForSamples] = useState(false);
  const sample = askedForSamples || undefined;
  const statistics = useDashboard('getPortfolioStatistics', { sample });
  const today = useDashboard('getDeadlines', { sample }).data?.today;
  const scope = statistics.data?.scope;
  if (askedForSamples && scope?.sampleSubjects === 0) setAskedForSamples(false);

  return (
    <>
      <PageHeader title="Resumen" note={today && <span className="max-sm:hidden">{formatDateLong(today)}</span>}>
        <div className="flex flex-wrap gap-x-5 gap-y-2">
          {scope && scope.realSubjects + scope.sampleSubjects > 0 && <OwnerFilter />}
          {scope && scope.realSubjects > 0 && scope.sampleSubjects > 0 && (
            <ToggleGroup
              label="Cartera"
              hideLabel
              options={{ real: 'Clientes reales', sample: 'Ejemplo' }}
              pressed={[scope.sample ? 'sample' : 'real']}
              onPress={(choice) => setAskedForSamples(choice === 'sample')}
            />
          )}
        </div>
      </PageHeader>
      <OverdueBackup />
      {scope?.sample && scope.sampleSubjects > 0 && (
        <SampleBanner>Cartera de ejemplo: todo aquí es inventado.</SampleBanner>
      )}
      <Loaded resource={statistics} what="el resumen">
        {(loaded) =>
          loaded.scope.realSubjects + loaded.scope.sampleSubjects === 0 ? (
            <Suspense>
              <Welcome />
            </Suspense>
          ) : (
            <Overview statistics={loaded} sample={sample} />
          )
        }
      </Loaded>
    </>
  );
}
