import { useEffect, useEffectEvent } from 'react';
import { useNavigate } from 'react-router';
import { call } from '@/lib/client/api';
import { currentHost } from '@/lib/client/current-host';
import type { Intent } from '@/lib/client/host';
import { internalPath, PATHS } from '@/lib/client/paths';
import { closeDialog, openDialog } from '@/lib/client/stores/dialogs';
import { useSession } from '@/lib/client/stores/session';

/** An intent whose look-up found the session over waits here for the next login. */
let interrupted: Intent | null = null;

/** Follows clicks made outside the panel. It listens only once signed in, and the host holds them until then. */
export function useIntents(): void {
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
