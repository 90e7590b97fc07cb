import { expect, type Page } from '@playwright/test';
import { unzipSync } from 'fflate';
import { answerWith, button, downloadedBy, goTo, link } from '../support/screen.ts';
import { webTest as test } from '../support/shells.ts';
import { SLOW } from '../support/slow.ts';

const HOUR_MS = 3_600_000;

function countLoads(page: Page) {
  const loads = { count: 0 };
  page.on('load', () => {
    loads.count += 1;
  });
  return loads;
}

const prefetches = (page: Page) => page.locator('link[rel=prefetch]');

test('the first screen explains the extension and offers it as a download', async ({ app: { page } }) => {
  await expect(page.getByText('chrome://extensions')).toBeVisible();
  const { bytes } = await downloadedBy(page, () => link(page, 'Descargar la extensión').click());
  expect(Object.keys(unzipSync(bytes))).toContain('manifest.json');
});

test('a failed chunk reloads the page at most once in 10 seconds', SLOW, async ({ app: { page } }) => {
  const start = Date.now();
  await page.clock.setFixedTime(start);
  await page.route(/history-screen-.*\.js/, (route) => route.abort());
  const loads = countLoads(page);
  const errorPage = page.getByRole('heading', { name: 'Internal Server Error' });
  const failedAgain = async (count: number) => {
    await expect.poll(() => loads.count).toBe(count);
    await expect(errorPage).toBeVisible();
  };

  await link(page, 'Historial').click();
  await failedAgain(1);
  await page.clock.setFixedTime(start + 9_999);
  await page.reload();
  await failedAgain(2);

  await page.clock.setFixedTime(start + 10_000);
  await page.addInitScript("window.reloadedAt = localStorage['sereno:last-reload']");
  await page.reload({ waitUntil: 'commit' });
  await expect.poll(() => page.evaluate('window.reloadedAt').catch(() => null)).toBe(String(start + 10_000));
  // Closing a page in the middle of a reload can hang the browser.
  await expect(errorPage).toBeVisible();
  await page.waitForLoadState();
});

test('the error page clears with a retry, or by leaving', SLOW, async ({ app: { page } }) => {
  const errorPage = page.getByRole('heading', { name: 'Internal Server Error' });
  const restore = await answerWith(page, 'GET', /api\/members$/, 200, { members: null });
  await goTo(page, 'Configuración');
  await page.getByRole('tab', { name: 'Equipo' }).click();
  await expect(errorPage).toBeVisible();
  await link(page, 'Ir al inicio').click();

  await goTo(page, 'Configuración');
  await page.getByRole('tab', { name: 'Equipo' }).click();
  await expect(errorPage).toBeVisible();
  await restore();
  await button(page, 'Reintentar').click();
  await expect(page.getByRole('heading', { name: 'Integrantes' })).toBeVisible();
});

test(
  'a new build is found within the hour, prefetched, and loaded on the next screen',
  SLOW,
  async ({ app: { page, open } }) => {
    await page.clock.install();
    await open('/dashboard');
    await expect(prefetches(page).first()).toBeAttached();
    await answerWith(page, 'GET', /builds\/latest\.json$/, 200, { id: 'nueva' });
    await answerWith(page, 'GET', /builds\/nueva\.json$/, 200, { id: 'nueva', lazyChunks: ['/assets/nueva.js'] });
    const loads = countLoads(page);
    await goTo(page, 'Contribuyentes');

    const check = page.waitForRequest(/builds\/latest\.json\?t=\d+/);
    await page.clock.fastForward(HOUR_MS);
    await check;
    await expect(page.locator('link[href="/assets/nueva.js"]')).toBeAttached();
    expect(loads.count).toBe(0);
    await link(page, 'Historial').click();
    await expect.poll(() => loads.count).toBe(1);
    await expect(page.getByRole('heading', { name: 'Historial' })).toBeVisible();
  },
);

test('nothing is prefetched on a very slow connection', async ({ app: { page, open } }) => {
  await page.addInitScript(() =>
    Object.defineProperty(navigator, 'connection', { value: { effectiveType: 'slow-2g' } }),
  );
  await page.clock.install();
  await open('/login');
  await expect(page.getByRole('heading', { name: 'Resumen' })).toBeVisible();
  const check = page.waitForResponse(/builds\/latest\.json/);
  await page.clock.fastForward(HOUR_MS);
  await check;
  await expect(prefetches(page)).toHaveCount(0);
});

test('a manifest that cannot be fetched is only logged', async ({ app: { page, open } }) => {
  await answerWith(page, 'GET', /^\/builds\//, 500);
  const logged = page.waitForEvent('console', (message) => message.text().includes('build manifest'));
  await open('/dashboard');
  await logged;
  await expect(page.getByRole('alert')).toHaveCount(0);
  await expect(page.locator('[data-sonner-toast]')).toHaveCount(0);
  await goTo(page, 'Historial');
});

test('the app hydrates before it shows a login or a screen', async ({ launch, server }) => {
  const { page, open } = await launch(server.url);
  const held = [];
  await page.route(/auth\/refresh/, (route) => held.push(route));
  await open('/historial');
  await expect.poll(() => held.length).toBe(1);
  await expect(page.getByText('Cargando Sereno…')).toBeAttached();
  await expect(button(page, 'Iniciar sesión')).toHaveCount(0);
  await held[0].continue();
  await expect(button(page, 'Iniciar sesión')).toBeVisible();
});

test("each of the app's pages answers 200 when loaded directly, and any other path 404", async ({ server }) => {
  const client = '/contribuyentes/quickview/1';
  const paths = [
    '/',
    '/cierre',
    '/cierre/',
    client,
    `${client}/f29/2026-11`,
    `${client}/regularizar`,
    `${client}/nada`,
  ];
  const statuses = await Promise.all(paths.map(async (path) => (await fetch(server.url + path)).status));
  expect(statuses).toEqual([200, 200, 200, 200, 200, 200, 404]);
});
