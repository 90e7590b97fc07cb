import { type PageReading, readPage } from './page-reading';

const SLICE_MS = 5;
/** With one at a time, a page whose frames are slow would let through only a slice for each frame. */
const SLICES_QUEUED = 12;
/** A reading starts when the page is idle, or after this long on a page that never is. */
const IDLE_PATIENCE_MS = 200;
const LEAST_REST_MS = 150;
/** On a page that keeps changing, reading takes at most a tenth of the time. */
const REST_PER_WORK = 9;
const LONGEST_REST_MS = 3000;
/** A value that a script puts in a field raises no event. */
const FIELD_POLL_MS = 1000;

const CHANGES: MutationObserverInit = {
  subtree: true,
  childList: true,
  characterData: true,
  attributeFilter: ['class', 'style', 'hidden', 'open'],
};

const idle = () => new Promise((resume) => requestIdleCallback(resume, { timeout: IDLE_PATIENCE_MS }));
const rest = (ms: number) => new Promise((resume) => setTimeout(resume, ms));

/** Each slice is a task of its own. Messages, unlike timers, are not slowed in a tab that is out of sight. */
function inSlices<Result>(work: Generator<null, Result>, signal: AbortSignal) {
  const { port1, port2 } = new MessageChannel();
  let workedMs = 0;
  return new Promise<{ result: Result; workedMs: number } | null>((end) => {
    port1.onmessage = () => {
      if (signal.aborted) return end(null);
      const start = performance.now();
      let step = work.next();
      while (!step.done && performance.now() - start < SLICE_MS) step = work.next();
      workedMs += performance.now() - start;
      if (step.done) end({ result: step.value, workedMs });
      else port2.postMessage(null);
    };
    for (let queued = 0; queued < SLICES_QUEUED; queued += 1) port2.postMessage(null);
  }).finally(() => port1.close());
}

/** Reads the page now, and again after it changes. Changes are only noted, so a busy page pays nothing for each. */
export function watchPage(onReading: (reading: PageReading) => void, signal: AbortSignal): void {
  let latest: PageReading | undefined;
  let stale = false;
  let reading = false;

  const observer = new MutationObserver(noteChange);

  async function readWhileStale() {
    while (stale && !signal.aborted) {
      await idle();
      stale = false;
      for (const root of [document, ...(latest?.shadowRoots ?? [])]) observer.observe(root, CHANGES);
      const done = await inSlices(readPage(), signal);
      if (!done) return;
      latest = done.result;
      if (!stale) for (const root of latest.shadowRoots) observer.observe(root, CHANGES);
      await idle();
      if (signal.aborted) return;
      onReading(latest);
      await rest(Math.min(LONGEST_REST_MS, Math.max(LEAST_REST_MS, done.workedMs * REST_PER_WORK)));
    }
  }

  function noteChange() {
    stale = true;
    observer.disconnect();
    if (reading || signal.aborted) return;
    reading = true;
    void readWhileStale().finally(() => {
      reading = false;
    });
  }

  const poll = setInterval(() => {
    for (const [field, value] of stale ? [] : (latest?.fields ?? [])) if (field.value !== value) return noteChange();
  }, FIELD_POLL_MS);

  for (const type of ['input', 'change', 'resize', 'transitionend'])
    addEventListener(type, noteChange, { capture: true, passive: true, signal });
  signal.addEventListener('abort', () => {
    observer.disconnect();
    clearInterval(poll);
  });
  noteChange();
}
