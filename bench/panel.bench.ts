import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { build } from 'vite';
import { supplier } from '../tests/e2e/extension/sii-pages.ts';
import { signIn } from '../tests/e2e/support/extension.ts';
import { ExtensionBrowser } from '../tests/e2e/support/extension-browser.ts';
import { succeeded } from '../tests/support/client.ts';
import { eventually } from '../tests/support/eventually.ts';
import { addInvented, owing } from '../tests/support/invented-subjects.ts';
import { evaluateAll } from '../tests/support/runs.ts';
import { startServer } from '../tests/support/server.ts';

const ROUNDS = Math.max(5, Math.round(21 * Number(process.env.BENCH_SCALE ?? 1)));
const TARGET = 4;
/** For the browser to finish closing one panel before the next is timed. */
const SETTLE_MS = 700;

const PANELS = {
  empty: 'empty.html',
  portfolio: 'sidepanel.html#/contribuyentes',
  dashboard: 'sidepanel.html#/dashboard',
};

/** Added to both pages. It reports the end of the first frame that holds the content, then closes the panel. */
const PROBE = `
  const content = location.pathname === '/empty.html' ? 'main' : 'main a[href*="/quickview/"]';
  if (!location.search) new MutationObserver((_, observer) => {
    if (!document.querySelector(content)) return;
    observer.disconnect();
    requestAnimationFrame(() => {
      const afterFrame = new MessageChannel();
      afterFrame.port1.onmessage = () => {
        new BroadcastChannel('painted').postMessage(performance.timeOrigin + performance.now());
        setTimeout(close, 300);
      };
      afterFrame.port2.postMessage(null);
    });
  }).observe(document, { subtree: true, childList: true });`;

async function addBaselineAndProbe(folder: string) {
  const root = join(import.meta.dirname, 'baselines/empty-panel');
  const rolldownOptions = { input: join(root, 'empty.html') };
  await build({
    root,
    configFile: false,
    logLevel: 'error',
    build: { outDir: folder, emptyOutDir: false, rolldownOptions },
  });
  writeFileSync(join(folder, 'probe.js'), PROBE);
  for (const page of ['empty.html', 'sidepanel.html'].map((name) => join(folder, name)))
    writeFileSync(page, readFileSync(page, 'utf8').replace('</head>', '<script src="/probe.js"></script></head>'));
}

const isPanelClosed = async () => (await chrome.runtime.getContexts({ contextTypes: ['SIDE_PANEL'] })).length === 0;

async function timeOpening(path: string): Promise<number> {
  await chrome.sidePanel.setOptions({ path });
  const { id } = await chrome.windows.getCurrent();
  const channel = new BroadcastChannel('painted');
  const painted = new Promise<MessageEvent>((end, fail) => {
    channel.addEventListener('message', end);
    setTimeout(() => fail(new Error(`${path} never painted.`)), 30_000);
  });
  const start = performance.timeOrigin + performance.now();
  await chrome.sidePanel.open({ windowId: id });
  return (await painted).data - start;
}

// A debugger attached to each panel would add the same delay to all, and flatter the ratio.
delete process.env.PW_CHROMIUM_ATTACH_TO_OTHER;

const server = await startServer();
const extension = new ExtensionBrowser(server.url);
try {
  const analyst = await server.signUp();
  for (let seed = 1; seed <= 15; seed++)
    await addInvented(analyst, owing(seed, { name: `Agrícola del Valle ${seed} SpA` }));
  await evaluateAll(analyst);
  succeeded(
    await analyst.post('/api/risk-subjects/batch', { subjects: Array.from({ length: 135 }, (_, at) => supplier(at)) }),
  );

  await addBaselineAndProbe(extension.extensionFolder);
  await extension.launch();
  const tab = await extension.openTab(extension.url('sidepanel.html?unprobed'));
  await signIn(tab, analyst);
  await tab.goto(extension.url('manifest.json'));

  const times = Object.fromEntries(Object.keys(PANELS).map((name) => [name, [] as number[]]));
  // The first round is not counted: it fills the browser's caches and the app's.
  for (let round = 0; round <= ROUNDS; round++)
    for (const [name, path] of Object.entries(PANELS)) {
      await eventually(() => tab.evaluate(isPanelClosed));
      await sleep(SETTLE_MS);
      const elapsed = await tab.evaluate(timeOpening, path);
      if (round > 0) times[name].push(elapsed);
    }

  const median = (name: string) => times[name].toSorted((a, b) => a - b)[ROUNDS >> 1];
  for (const name of ['portfolio', 'dashboard'])
    console.log(
      `Side panel, from opening to a painted ${name}: ${(median(name) / median('empty')).toFixed(2)}x an empty React panel`,
      `(target: at most ${TARGET}x; ${median(name).toFixed(0)} ms against ${median('empty').toFixed(0)} ms, medians of ${ROUNDS})`,
    );
} finally {
  await extension.close();
  await server.stop();
}
