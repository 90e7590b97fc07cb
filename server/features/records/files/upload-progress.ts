import type { Actor } from '../../../infra/http/api.ts';
import type { Events } from '../../../infra/socket/events.ts';

const REPORT_EVERY_MS = 250;

/** Tells the uploader how far an upload is. Reading a file counts as half of it, and storing it as the other half. */
export function trackProgress(events: Events, { userId }: Actor, uploadId: string | undefined) {
  const reading = new Int32Array(new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT));
  let storedShare = 0;
  let told = '';

  function tell(): void {
    const [read, total] = [Atomics.load(reading, 0), Atomics.load(reading, 1)];
    const done = Math.floor((read + storedShare * total) / 2);
    if (!userId || !uploadId || total === 0 || told === `${done}/${total}`) return;
    told = `${done}/${total}`;
    events.toUser(userId, 'uploadProgress', { uploadId, done, total });
  }
  const timer = setInterval(tell, REPORT_EVERY_MS);

  return {
    /** For the reader to count in. */
    reading,
    stored(share: number): void {
      storedShare = share;
    },
    end(): void {
      clearInterval(timer);
      tell();
    },
  };
}
