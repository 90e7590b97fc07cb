import { lazy, Suspense } from 'react';
import { Outlet } from 'react-router';
import { Skeleton } from '@/components/ui/skeleton';
import { currentHost } from '@/lib/client/current-host';
import { useFollowedBatch } from '@/lib/client/stores/batch';
import { useConnection } from '@/lib/client/stores/connection';
import { BatchProgress } from './batch-progress';
import { Navigation } from './navigation';
import { OfflineNotice } from './offline-notice';
import { OpenDialog } from './open-dialog';
import { useAfterFirstPaint } from './use-after-first-paint';
import { useIntents } from './use-intents';
import { WindowDrop } from './window-drop';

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
        {!online && <OfflineNotice />}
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
