import { defineBackground } from 'wxt/utils/define-background';
import { createRealtime } from '@/lib/client/realtime';
import { createSession } from '@/lib/client/session';
import { serverUrl, stored } from '@/lib/extension/stored';

export default defineBackground(() => {
  const session = createSession({ serverUrl, remembered: stored.remembered, token: stored.token });
  createRealtime({ serverUrl, session });
  void session.resume();
});
