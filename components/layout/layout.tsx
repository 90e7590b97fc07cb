import { lazy, Suspense } from 'react';
import { Outlet } from 'react-router';
import { OfflineAlert } from '@/components/common/loaded';
import { OnDemand } from '@/components/common/on-demand';
import { Skeleton } from '@/components/ui/skeleton';
import { currentHost } from '@/lib/client/current-host';
import { useFollowedBatch } from '@/lib/client/stores/batch';
import { useConnection } from '@/lib/client/stores/connection';
import { useDialogs } from '@/lib/client/stores/dialogs';
import { BatchProgress } from './batch-progress';
import { Navigation } from './navigation';
import { useAfterFirstPaint } from './scrolling';
import { useIntents } from './use-intents';
import { WindowDrop } from './window-drop';

const AddSubjectDialog = lazy(() => import('@/components/portfolio/add-subject-dialog'));
const ImportDialog = lazy(() => import('@/components/intake/import-dialog'));
const ScreeningDialog = lazy(() => import('@/components/screening/screening-dialog'));

function OpenDialog() {
  return (
    <OnDemand value={useDialogs((state) => state.open)}>
      {(dialog) => {
        if (dialog.name === 'add-subject') return <AddSubjectDialog key={dialog.seen?.rut} seen={dialog.seen} />;
        return dialog.name === 'import' ? <ImportDialog /> : <ScreeningDialog listed={dialog.listed} />;
      }}
    </OnDemand>
  );
}

const PageRuts = lazy(async () => ({ default: (await import('@/components/page-ruts/page-ruts')).PageRuts }));

export function Layout() {
  const { extension } = currentHost();
  const painted = useAfterFirstPaint();
  const online = useConnection((state) => state.online);
  const batchId = useFollowedBatch((state) => state.batchId);
  useIntents();
  return (
    <div className="lg:flex">
      <Navigation />
      <main
        tabIndex={-1}
        className="mx-auto grid w-full max-w-[1400px] min-w-0 grid-cols-1 content-start gap-3 p-3 pb-20 outline-none sm:gap-4 sm:p-6 sm:pb-20 xxl:max-w-[1800px]"
      >
        {!online && <OfflineAlert />}
        <Suspense>{extension && painted && <PageRuts extension={extension} />}</Suspense>
        {batchId && <BatchProgress batchId={batchId} />}
        <Suspense fallback={<Skeleton rows={5} />}>
          <Outlet />
        </Suspense>
      </main>
      <OpenDialog />
      <WindowDrop />
    </div>
  );
}
