import { test as base, expect, type Page } from '@playwright/test';
import type { Client } from '../../support/client.ts';
import { startServer, type TestServer } from '../../support/server.ts';
import { ExtensionBrowser } from './extension-browser.ts';

export { expect };

export async function signIn(page: Page, { email, password }: Pick<Client, 'email' | 'password'>) {
  await page.getByLabel('Correo electrónico').fill(email);
  await page.getByLabel('Contraseña', { exact: true }).fill(password);
  await page.getByRole('button', { name: 'Iniciar sesión' }).click();
  await expect(page.getByLabel('Correo electrónico')).toBeHidden();
}

interface TestFixtures {
  /** The admin of a new workspace, over HTTP. */
  analyst: Client;
  /** A new browser profile whose extension talks to `server`. */
  extension: ExtensionBrowser;
  /** The real side panel, signed in as `analyst`. */
  panel: Page;
}

interface WorkerFixtures {
  /** Set with `test.use` at the top of a file. */
  serverEnv: Record<string, string>;
  /** Shared by the tests that have the same `serverEnv`. One that kills it must restart it. */
  server: TestServer;
}

export const test = base.extend<TestFixtures, WorkerFixtures>({
  serverEnv: [{}, { option: true, scope: 'worker' }],
  server: [
    async ({ serverEnv }, use) => {
      const server = await startServer({ env: serverEnv });
      await use(server);
      await server.stop();
    },
    { scope: 'worker', timeout: 180_000 },
  ],
  analyst: async ({ server }, use) => use(await server.signUp()),
  extension: async ({ server }, use) => {
    const extension = new ExtensionBrowser(server.url);
    try {
      await use(await extension.launch());
    } finally {
      await extension.close();
    }
  },
  panel: async ({ extension, analyst }, use) => {
    const panel = await extension.openPanel();
    await signIn(panel, analyst);
    await use(panel);
  },
});
