import type { Host } from '@/lib/client/host';
import { createRealtime } from '@/lib/client/realtime';
import { createSession, type RememberedSession, type Slot } from '@/lib/client/session';
import { readStored, STORAGE_KEYS, storage } from '@/lib/client/storage';

const remembered: Slot<RememberedSession> = {
  read: async () => readStored(STORAGE_KEYS.webSession),
  async write(value) {
    if (value) storage.setItem(STORAGE_KEYS.webSession, JSON.stringify(value));
    else storage.removeItem(STORAGE_KEYS.webSession);
  },
};

export function createWebHost(): Host {
  const serverUrl = async () => location.origin;
  const session = createSession({ serverUrl, remembered });
  const realtime = createRealtime({ serverUrl, session });
  return { serverUrl, session, onRealtime: realtime.subscribe, extension: null };
}
