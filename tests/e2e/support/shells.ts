import type { Page } from '@playwright/test';
import { test as base, expect, signIn } from './extension.ts';
import { ExtensionBrowser } from './extension-browser.ts';
import { SLOW } from './slow.ts';

/** Sereno as a user has it open, in either shell. */
export interface App {
  page: Page;
  /** Loads a route afresh, as typing its address would. */
  open(path: string): Promise<void>;
  /** The route now shown, with its query. */
  route(): string;
}

interface ShellFixtures {
  /** Opens the shell on a server, signed out. */
  launch(serverUrl: string): Promise<App>;
  /** Signed in as `analyst`. */
  app: App;
}

async function signedIn({ launch, server, analyst }, use) {
  const app = await launch(server.url);
  const crashes: Error[] = [];
  app.page.on('pageerror', (error) => crashes.push(error));
  await signIn(app.page, analyst);
  await expect(app.page.getByRole('heading', { name: 'Resumen' })).toBeVisible();
  await use(app);
  expect(crashes).toEqual([]);
}

const onTheWeb = (test: typeof base) =>
  test.extend<ShellFixtures>({
    launch: ({ page }, use) =>
      use(async (serverUrl) => {
        const open = async (path: string) => void (await page.goto(serverUrl + path));
        await open('/');
        return { page, open, route: () => page.url().slice(serverUrl.length) };
      }),
    app: signedIn,
  });

const inThePanel = (test: typeof base) =>
  test.extend<ShellFixtures>({
    async launch({ serverEnv: _ }, use) {
      let browser: ExtensionBrowser | undefined;
      await use(async (serverUrl) => {
        browser = new ExtensionBrowser(serverUrl);
        const page = await (await browser.launch()).openPanel();
        async function open(path: string) {
          await page.evaluate((route) => history.replaceState(null, '', `#${route}`), path);
          await page.reload();
        }
        return { page, open, route: () => new URL(page.url()).hash.slice(1) };
      });
      await browser?.close();
    },
    app: signedIn,
  });

export const webTest = onTheWeb(base);
export const panelTest = inThePanel(base);

/** Declares the same tests for the web page, at 1280 px, and for the real side panel, at 360 px. */
export function inBothShells(declare: (test: typeof webTest) => void, test = base) {
  test.describe('web', () => declare(onTheWeb(test)));
  test.describe('panel', SLOW, () => declare(inThePanel(test)));
}
