import { isExpired } from '../../../lib/client/session.ts';
import { LEVEL_LABELS } from '../../../lib/domain/risk-level.ts';
import { addInvented, owing } from '../../support/invented-subjects.ts';
import { startServer } from '../../support/server.ts';
import { expect, signIn, test } from '../support/extension.ts';
import { SLOW } from '../support/slow.ts';
import { AROMOS } from './sii-pages.ts';
import { watchToolbar } from './toolbar.ts';

const SHORT_TOKENS = { SERENO_ACCESS_TTL_S: '4' };

const offlineNotice = (panel) => panel.getByText('Sin conexión con el servidor');

async function showPortfolio(panel, name: string) {
  await panel.getByRole('link', { name: 'Contribuyentes', exact: true }).click();
  await expect(panel.getByRole('heading', { name: 'Contribuyentes', level: 1 })).toBeVisible();
  await expect(panel.getByRole('link', { name })).toBeVisible();
}

test.afterEach(({ server }) => server.restart({ SERENO_ACCESS_TTL_S: '900' }));

test('a token that expires is replaced with no sign of it', SLOW, async ({ extension, server, analyst }) => {
  await server.restart(SHORT_TOKENS);
  const panel = await extension.openPanel();
  await signIn(panel, analyst);
  await panel.evaluate(() => {
    new MutationObserver(() => {
      globalThis.saidOffline ||= document.body.textContent.includes('Sin conexión');
    }).observe(document.body, { subtree: true, childList: true });
  });
  const toolbar = await watchToolbar(extension);
  const tokens = new Set();
  await expect.poll(async () => tokens.add(await toolbar.token()).size).toBeGreaterThan(2);
  expect(await panel.evaluate(() => globalThis.saidOffline)).toBeFalsy();
});

test(
  'the token expires while the server restarts: it refreshes, reconnects and catches up',
  SLOW,
  async ({ extension, server, analyst }) => {
    const subject = await addInvented(analyst, owing(1));
    await server.restart(SHORT_TOKENS);
    const panel = await extension.openPanel();
    await signIn(panel, analyst);
    await showPortfolio(panel, subject.name);
    const toolbar = await watchToolbar(extension);

    await server.kill();
    await expect(panel.getByText(/Ves los datos del \d/)).toBeVisible();
    await expect(panel.getByRole('link', { name: subject.name })).toBeVisible();
    await expect.poll(async () => isExpired(await toolbar.token())).toBe(true);

    // On another port the same server does work that the extension cannot hear of.
    const elsewhere = await startServer({ storage: server.storage });
    const { result } = await analyst.at(elsewhere.url).evaluate(subject.id);
    await elsewhere.stop();
    await server.restart();

    await expect.poll(toolbar.notifications).toEqual([expect.stringContaining(subject.id)]);
    await expect(offlineNotice(panel)).toBeHidden();
    await expect(panel.getByRole('main')).toContainText(new RegExp(`${subject.name}.*${LEVEL_LABELS[result.level]}`));
  },
);

test(
  'opened during an outage it shows its last data, and a logout then is final',
  SLOW,
  async ({ extension, panel, server, analyst }) => {
    await analyst.addSubject(AROMOS.rut, { name: AROMOS.name });
    await showPortfolio(panel, AROMOS.name);
    await server.kill();
    await extension.restart();
    const offline = await extension.openPanel();
    await showPortfolio(offline, AROMOS.name);
    await expect(offlineNotice(offline)).toBeVisible();

    await offline.getByRole('button', { name: 'Cerrar sesión' }).click();
    const toolbar = await watchToolbar(extension);
    await expect.poll(toolbar.disk).not.toMatch(/Aromos|76900101|estudio\.example/);

    await extension.context.close();
    await server.restart();
    await extension.launch();
    await expect((await extension.openPanel()).getByLabel('Correo electrónico')).toBeVisible();
    await expect.poll(() => extension.context.cookies()).toEqual([]);
  },
);

test(
  'a session ended elsewhere ends here, with its notifications and caches',
  SLOW,
  async ({ extension, panel, analyst }) => {
    const subject = await addInvented(analyst, owing(1));
    await analyst.evaluate(subject.id);
    await showPortfolio(panel, subject.name);
    const toolbar = await watchToolbar(extension);
    await expect.poll(toolbar.notifications).toHaveLength(1);

    await analyst.post('/api/account/password', { currentPassword: analyst.password, newPassword: 'otra-clave-larga' });
    await expect(panel.getByLabel('Correo electrónico')).toBeVisible();
    await expect.poll(toolbar.notifications).toEqual([]);
    expect(await toolbar.token()).toBeUndefined();
    expect(await toolbar.disk()).not.toContain(subject.rut);
  },
);

test("the server's address can be changed at login", SLOW, async ({ extension }) => {
  const other = await startServer();
  try {
    const analyst = await other.signUp();
    await analyst.addSubject(AROMOS.rut, { name: AROMOS.name });
    const panel = await extension.openPanel();
    await panel.getByRole('button', { name: 'Cambiar servidor' }).click();
    const use = async (address: string) => {
      await panel.getByLabel('Dirección del servidor').fill(address);
      await panel.getByRole('button', { name: 'Usar este servidor' }).click();
    };
    await use('ftp://archivos');
    await expect(panel.getByText('Escribe la dirección del servidor')).toBeVisible();

    // No test can answer the browser's own prompt, so this stands in for a user who says no.
    await panel.evaluate(() => {
      const { request } = chrome.permissions;
      chrome.permissions.request = async (asked) => {
        Object.assign(globalThis, { asked });
        chrome.permissions.request = request;
        return false;
      };
    });
    await use(other.url);
    await expect(panel.getByText('Sin tu permiso')).toBeVisible();
    expect(await panel.evaluate('asked')).toEqual({ origins: ['http://127.0.0.1/*'] });

    await use(`${other.url}/login`);
    await expect(panel.getByText(`Servidor: ${other.url}`)).toBeVisible();
    await signIn(panel, analyst);
    await showPortfolio(panel, AROMOS.name);
  } finally {
    await other.stop();
  }
});
