import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type BrowserContext, chromium, expect, type Page, type Worker } from '@playwright/test';
import { findChromium, OFFLINE_ARGS } from '../../support/chromium.ts';

// A Playwright internal: without it the real side panel is not among a context's pages.
process.env.PW_CHROMIUM_ATTACH_TO_OTHER = '1';

export const BUILT_EXTENSION = join(import.meta.dirname, '../../../.output/chrome-mv3');

const DEFAULT_SERVER = 'http://127.0.0.1:8720';

/** The built extension, but with this server as its default, so that it can never reach one on the usual port. */
function copyExtension(folder: string, serverUrl: string) {
  if (!existsSync(BUILT_EXTENSION)) throw new Error('Build the extension first: npm run build:extension');
  cpSync(BUILT_EXTENSION, folder, { recursive: true });
  const scripts = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.js'))
    .map((name) => join(folder, name))
    .filter((path) => readFileSync(path, 'utf8').includes(DEFAULT_SERVER));
  if (scripts.length === 0) throw new Error(`No script of the extension names ${DEFAULT_SERVER}.`);
  for (const path of scripts) writeFileSync(path, readFileSync(path, 'utf8').replaceAll(DEFAULT_SERVER, serverUrl));
}

/** An offline Chromium with the real extension. sii.cl answers only with the pages given to `serveSii`. */
export class ExtensionBrowser {
  context: BrowserContext;
  id: string;
  readonly folder = mkdtempSync(join(tmpdir(), 'sereno-browser-'));
  readonly extensionFolder = join(this.folder, 'extension');
  #siiPages = new Map<string, string>();

  constructor(serverUrl: string) {
    copyExtension(this.extensionFolder, serverUrl);
  }

  async launch() {
    this.context = await chromium.launchPersistentContext(join(this.folder, 'profile'), {
      executablePath: findChromium(),
      headless: true,
      // Null keeps the panel at its real 360 px.
      viewport: null,
      locale: 'es-CL',
      timezoneId: 'America/Santiago',
      args: [
        ...OFFLINE_ARGS,
        '--window-size=1400,900',
        `--disable-extensions-except=${this.extensionFolder}`,
        `--load-extension=${this.extensionFolder}`,
      ],
    });
    await this.context.route('https://*.sii.cl/**', (route) => {
      const body = this.#siiPages.get(route.request().url());
      return route.fulfill({ status: body ? 200 : 404, contentType: 'text/html; charset=utf-8', body: body ?? '' });
    });
    this.id = new URL((await this.worker()).url()).host;
    return this;
  }

  /** Closes the browser and opens it again on the same profile. */
  async restart() {
    await this.context.close();
    await this.launch();
  }

  async close() {
    await this.context?.close();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }

  url = (path: string) => `chrome-extension://${this.id}/${path}`;

  async worker(): Promise<Worker> {
    const worker = this.context.serviceWorkers().at(-1) ?? (await this.context.waitForEvent('serviceworker'));
    await expect
      .poll(() => worker.evaluate(() => globalThis.chrome?.notifications?.onClicked.hasListeners()))
      .toBe(true);
    return worker;
  }

  /** As the browser does to an idle one. An open panel or popup starts it again at once. */
  async stopWorker() {
    const [tab] = this.context.pages();
    const devtools = await this.context.newCDPSession(tab);
    const stopped = new Promise<void>((resolve) =>
      devtools.on('ServiceWorker.workerVersionUpdated', ({ versions }) => {
        if (versions.some(({ runningStatus }) => runningStatus === 'stopped')) resolve();
      }),
    );
    await devtools.send('ServiceWorker.enable');
    await devtools.send('ServiceWorker.stopAllWorkers');
    await stopped;
    await devtools.detach();
  }

  serveSii(url: string, html: string) {
    this.#siiPages.set(url, html);
  }

  /** Opens a tab on a page of our own making, at an address of the SII. */
  async openSii(html: string, url = 'https://www4.sii.cl/consulta/'): Promise<Page> {
    this.serveSii(url, html);
    return this.openTab(url);
  }

  async openTab(url: string): Promise<Page> {
    const tab = await this.context.newPage();
    await tab.goto(url);
    return tab;
  }

  /** The page, among those that `action` opens, whose address holds `name`. */
  async pageOpenedBy(action: () => Promise<unknown>, name = 'sidepanel.html'): Promise<Page> {
    const earlier = this.context.pages();
    await action();
    const opened = () => this.context.pages().find((page) => !earlier.includes(page) && page.url().includes(name));
    await expect.poll(opened, { timeout: 60_000 }).toBeDefined();
    return opened();
  }

  /** The real side panel. Only a user's gesture opens it, which a script run by the test counts as. */
  async openPanel(): Promise<Page> {
    const opener = await this.openTab(this.url('manifest.json'));
    const panel = await this.pageOpenedBy(() =>
      opener.evaluate(async () => chrome.sidePanel.open({ windowId: (await chrome.windows.getCurrent()).id })),
    );
    await opener.close();
    return panel;
  }

  async closePanel(panel: Page) {
    await Promise.all([panel.waitForEvent('close'), panel.evaluate(() => void setTimeout(close))]);
  }

  /** The real toolbar popup. */
  async openPopup(): Promise<Page> {
    const worker = await this.worker();
    return this.pageOpenedBy(() => worker.evaluate(() => chrome.action.openPopup()), 'popup.html');
  }
}
