import { registerPage, rutsOfActiveTab, supplier } from '../tests/e2e/extension/sii-pages.ts';
import { ExtensionBrowser } from '../tests/e2e/support/extension-browser.ts';
import { eventually } from '../tests/support/eventually.ts';

const SCALE = Number(process.env.BENCH_SCALE ?? 1);
const ROWS = Math.max(100, Math.round(10_000 * SCALE));
const CHANGING_MS = Math.max(3000, 20_000 * SCALE);
const TARGET_MS = 50;

/** Ten times a second it edits 50 cells and moves 20 rows, and every five seconds it redraws the whole table. */
const KEEP_CHANGING = `<style>table { table-layout: fixed; width: 100% }</style><script>
  let [lastEdit, lastRedraw] = [0, 0];
  requestAnimationFrame(function change(now) {
    requestAnimationFrame(change);
    if (now - lastEdit < 100) return;
    lastEdit = now;
    const body = document.querySelector('tbody');
    for (let edit = 0; edit < 50; edit++)
      body.rows[Math.floor(Math.random() * body.rows.length)].cells[5].textContent = Math.floor(Math.random() * 1e8);
    for (let move = 0; move < 20; move++) body.append(body.rows[50]);
    if (now - lastRedraw < 5000) return;
    lastRedraw = now;
    body.replaceWith(body.cloneNode(true));
  });
</script>`;

interface TraceEvent {
  name: string;
  tid: number;
  ts: number;
  dur?: number;
  tdur?: number;
  args: { data?: { url?: string } };
}

/** The page uses no timers, messages or idle callbacks, so all are the script's. Each includes any layout that it forces. */
const isTheScripts = ({ name, args }: TraceEvent) =>
  ['FireIdleCallback', 'TimerFire', 'HandlePostMessage'].includes(name) ||
  args.data?.url?.endsWith('/content-scripts/sii.js');

// Nothing here needs a server, and this name never resolves.
const extension = await new ExtensionBrowser('http://server.invalid').launch();
try {
  const url = 'https://www4.sii.cl/consulta/';
  extension.serveSii(url, registerPage(Array.from({ length: ROWS }, (_, index) => supplier(index))) + KEEP_CHANGING);
  const page = await extension.context.newPage();
  const devtools = await extension.context.newCDPSession(page);
  const events: TraceEvent[] = [];
  const collections: TraceEvent[] = [];
  devtools.on('Tracing.dataCollected', ({ value }) => {
    const batch = value as unknown as TraceEvent[];
    events.push(...batch.filter(isTheScripts));
    collections.push(...batch.filter(({ name }) => name === 'MajorGC' || name === 'MinorGC'));
  });
  await devtools.send('Tracing.start', { traceConfig: { includedCategories: ['devtools.timeline'] } });

  await page.goto(url, { timeout: 0 });
  const start = performance.now();
  await eventually(async () => (await rutsOfActiveTab(extension))?.length > ROWS * 0.9, 300_000);
  const firstReadingMs = performance.now() - start;
  for (let move = 0, until = performance.now() + CHANGING_MS; performance.now() < until; move++)
    await page.mouse.move(150, 130 + (move % 20) * 29);

  await Promise.all([
    new Promise((end) => devtools.once('Tracing.tracingComplete', end)),
    devtools.send('Tracing.end'),
  ]);
  if (events.length === 0) throw new Error('The trace holds no task of the content script.');
  const collecting = ({ tid, ts, dur = 0 }: TraceEvent) =>
    collections.filter((pause) => pause.tid === tid && pause.ts >= ts && pause.ts < ts + dur);
  const longest = (time: (event: TraceEvent) => number) => Math.max(...events.map(time)) / 1000;
  const whole = longest(({ dur = 0 }) => dur);
  const own = longest((event) => collecting(event).reduce((left, { tdur = 0 }) => left - tdur, event.tdur ?? 0));
  console.log(
    `Content script's longest task on a changing table of ${ROWS} rows: ${(whole / TARGET_MS).toFixed(2)}x of ${TARGET_MS} ms`,
    `(target: at most 1x; ${whole.toFixed(1)} ms, or ${longest(({ tdur = 0 }) => tdur).toFixed(1)} ms of CPU, or`,
    `${own.toFixed(1)} ms without the page's garbage collection; ${events.length} tasks; first reading in ${(firstReadingMs / 1000).toFixed(1)} s)`,
  );
} finally {
  await extension.close();
}
