import { faFileArrowUp } from '@fortawesome/free-solid-svg-icons';
import { lazy, Suspense, useEffect, useEffectEvent } from 'react';
import { Outlet, useMatch, useNavigate } from 'react-router';
import { OfflineAlert } from '@/components/common/loaded';
import { OnDemand } from '@/components/common/on-demand';
import { useFileDrop } from '@/components/common/use-file-drop';
import { Icon } from '@/components/ui/icon';
import { Skeleton } from '@/components/ui/skeleton';
import { call } from '@/lib/client/api';
import { currentHost } from '@/lib/client/current-host';
import type { Intent } from '@/lib/client/host';
import { internalPath, PATHS } from '@/lib/client/paths';
import { useFollowedBatch } from '@/lib/client/stores/batch';
import { useConnection } from '@/lib/client/stores/connection';
import { closeDialog, openDialog, useDialogs } from '@/lib/client/stores/dialogs';
import { useSession } from '@/lib/client/stores/session';
import { BatchProgress } from './batch-progress';
import { Navigation } from './navigation';
import { useAfterFirstPaint } from './scrolling';

/** An intent whose look-up found the session over waits here for the next login. */
let interrupted: Intent | null = null;

/** Follows clicks made outside the panel. It listens only once signed in, and the host holds them until then. */
function useIntents(): void {
  const navigate = useNavigate();
  const confirmed = useSession((state) => state.phase === 'ready');

  const follow = useEffectEvent(async (intent: Intent) => {
    if (intent.type === 'open-path') return navigate(internalPath(intent.path) ?? PATHS.dashboard);
    const screened = await call('screenRuts', { body: { ruts: [intent.rut] } }).catch(() => null);
    const id = screened?.results[0]?.subject?.id;
    if (!useSession.getState().user) interrupted = intent;
    else if (id) {
      closeDialog();
      await navigate(PATHS.quickView(id));
    } else {
      openDialog({ name: 'add-subject', seen: intent });
      await navigate(PATHS.portfolio);
    }
  });

  useEffect(() => {
    if (!confirmed) return;
    if (interrupted) void follow(interrupted);
    interrupted = null;
    return currentHost().extension?.watchIntents((intent) => void follow(intent));
  }, [confirmed]);
}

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

/** Files dropped on a quick view are that taxpayer's; anywhere else, they are the portfolio's. */
function WindowDrop() {
  const shownSubjectId = useMatch({ path: PATHS.quickView(':id'), end: false })?.params.id;
  const importing = useDialogs((state) => state.open?.name === 'import');
  const subjectId = (!importing && shownSubjectId) || null;
  const hovering = useFileDrop(async (files) => {
    if (!subjectId) openDialog({ name: 'import' });
    const { addFiles } = await import('@/lib/client/intake/intake-store');
    await addFiles(subjectId, files);
  });
  if (!hovering) return null;
  return (
    <div className="pointer-events-none fixed inset-2 z-50 grid content-center justify-items-center gap-3 rounded-xl border-2 border-dashed border-primary bg-accent/95 p-6 text-center text-base font-medium text-primary">
      <Icon icon={faFileArrowUp} className="size-8" />
      {subjectId ? 'Suelta los archivos de este contribuyente' : 'Suelta los archivos: cada uno irá a su contribuyente'}
    </div>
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
