import { registerPage, rutsOfActiveTab, supplier } from '../tests/e2e/extension/sii-pages.ts';
import { ExtensionBrowser } from '../tests/e2e/support/extension-browser.ts';
import { eventually } from '../tests/support/eventually.ts';
import { ms } from './timing.ts';

const SCALE = Number(process.env.BENCH_SCALE ?? 1);
const ROWS = Math.max(100, Math.round(10_000 * SCALE));
const CHANGING_MS = Math.max(3000, 30_000 * SCALE);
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
  args: { data?: { url?: string } };
}

/** The page uses no timers, messages or idle callbacks, so all are the script's. Each includes any layout that it forces. */
const isTheScripts = ({ name, args }: TraceEvent) =>
  ['FireIdleCallback', 'TimerFire', 'HandlePostMessage'].includes(name) ||
  args.data?.url?.endsWith('/content-scripts/sii.js');

/**
 * A collection of the page's garbage pauses whichever script runs next. These are its phases that walk the page's
 * nodes and layout, and they last as long with no script. Every other phase counts against the script.
 */
const PAGES_OWN_COLLECTION = ['V8.GC_MC_MARK', 'V8.GC_HEAP_EMBEDDER_TRACING_EPILOGUE'];

async function traceChangingTable(extension: ExtensionBrowser, url: string, hasScript: boolean) {
  extension.serveSii(url, registerPage(Array.from({ length: ROWS }, (_, index) => supplier(index))) + KEEP_CHANGING);
  const page = await extension.context.newPage();
  const devtools = await extension.context.newCDPSession(page);
  const events: TraceEvent[] = [];
  devtools.on('Tracing.dataCollected', ({ value }) => events.push(...(value as unknown as TraceEvent[])));
  const includedCategories = ['devtools.timeline', 'disabled-by-default-v8.gc'];
  await devtools.send('Tracing.start', { traceConfig: { includedCategories } });
  await page.goto(url, { timeout: 0 });
  for (let move = 0, until = performance.now() + CHANGING_MS; performance.now() < until; move++)
    await page.mouse.move(150, 130 + (move % 20) * 29);
  if (hasScript) await eventually(async () => (await rutsOfActiveTab(extension))?.length > ROWS * 0.9, 300_000);
  await Promise.all([
    new Promise((end) => devtools.once('Tracing.tracingComplete', end)),
    devtools.send('Tracing.end'),
  ]);
  return events;
}

async function inNewBrowser(url: string, { hasScript }: { hasScript: boolean }) {
  // Nothing here needs a server, and this name never resolves.
  const extension = await new ExtensionBrowser('http://server.invalid').launch();
  return traceChangingTable(extension, url, hasScript).finally(() => extension.close());
}

const longest = (events: TraceEvent[], time = ({ dur = 0 }: TraceEvent) => dur) =>
  Math.max(0, ...events.map(time)) / 1000;

const longestPause = (events: TraceEvent[]) => longest(events.filter(({ name }) => name === 'MajorGC'));

const events = await inNewBrowser('https://www4.sii.cl/consulta/', { hasScript: true });
const unaided = await inNewBrowser('https://zeusr.sii.cl/consulta/', { hasScript: false });

const tasks = events.filter(isTheScripts);
if (tasks.length === 0) throw new Error('The trace holds no task of the content script.');
const pagesOwn = events.filter(({ name }) => PAGES_OWN_COLLECTION.includes(name));
const own = longest(tasks, ({ tid, ts, dur = 0 }) =>
  pagesOwn
    .filter((phase) => phase.tid === tid && phase.ts >= ts && phase.ts < ts + dur)
    .reduce((left, phase) => left - (phase.dur ?? 0), dur),
);
console.log(
  `Content script's longest task on a changing table of ${ROWS} rows: ${(own / TARGET_MS).toFixed(2)}x of ${TARGET_MS} ms`,
  `(target: at most 1x; ${ms(own)}, or ${ms(longest(tasks))} with the page's own collection; ${tasks.length} tasks)`,
);
console.log(
  `Longest pause for garbage collection: ${ms(longestPause(events))}, and ${ms(longestPause(unaided))} with no script`,
);
