import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import { expect, signIn, test } from '../support/extension.ts';
import { SLOW } from '../support/slow.ts';
import { AROMOS, addButtons, PEUMO, registerPage, siiPage, supplier, taxpayerPage } from './sii-pages.ts';

const rutField = (panel) => panel.getByRole('dialog').getByLabel('RUT', { exact: true });

test(
  'the first click opens the panel on the add dialog, with the worker asleep',
  SLOW,
  async ({ extension, panel, analyst }) => {
    await extension.closePanel(panel);
    const page = await extension.openSii(taxpayerPage());
    await expect(addButtons(page)).toBeVisible();
    await extension.stopWorker();

    const opened = await extension.pageOpenedBy(() => addButtons(page).click());
    expect(await opened.evaluate(() => chrome.tabs.getCurrent())).toBeUndefined();
    await expect(rutField(opened)).toHaveValue(AROMOS.printed);
    await opened.getByRole('button', { name: 'Guardar' }).click();
    await expect
      .poll(async () => (await analyst.get('/api/risk-subjects')).body.riskSubjects)
      .toMatchObject([{ rut: AROMOS.rut, name: AROMOS.name }]);
  },
);

test("a client's RUT opens its quick view", async ({ extension, panel, analyst }) => {
  const { id } = await analyst.addSubject(AROMOS.rut);
  await addButtons(await extension.openSii(taxpayerPage())).click();
  await expect(panel).toHaveURL(new RegExp(`#/contribuyentes/quickview/${id}$`));
});

test('signed out, login comes first and the RUT is not lost', async ({ extension, analyst }) => {
  const page = await extension.openSii(taxpayerPage());
  const panel = await extension.pageOpenedBy(() => addButtons(page).click());
  await expect(panel.getByLabel('Correo electrónico')).toBeVisible();
  await extension.stopWorker();
  await signIn(panel, analyst);
  await expect(rutField(panel)).toHaveValue(AROMOS.printed);
});

test(
  '500 RUTs get one offer, and a marker for the one under the pointer or the focus',
  SLOW,
  async ({ extension, panel }) => {
    const page = await extension.openSii(registerPage(Array.from({ length: 500 }, (_, index) => supplier(index))));
    await expect(page.getByRole('button', { name: /^499 más/ })).toBeVisible();
    await expect(addButtons(page)).toHaveCount(1);
    const markerOf = (index: number) =>
      page.getByRole('button', { name: `Agregar contribuyente ${supplier(index).printed}`, exact: true });

    await page.getByText(supplier(7).rut).hover();
    await markerOf(7).click();
    await expect(rutField(panel)).toHaveValue(supplier(7).printed);
    await expect(addButtons(page)).toHaveCount(2);

    await page.mouse.move(0, 0);
    await page.getByText(supplier(300).rut).focus();
    await page.keyboard.press('Tab');
    await expect(markerOf(301)).toBeVisible();
    await page.keyboard.press('Alt+Enter');
    await expect(rutField(panel)).toHaveValue(supplier(301).printed);
  },
);

test(
  "leaves the page's text, layout and forms as they were, and tells it nothing",
  SLOW,
  async ({ extension, panel, analyst }) => {
    await analyst.addSubject(AROMOS.rut, { name: 'Nombre Reservado SpA' });
    const page = await extension.openSii(
      `<script>heard = []; addEventListener('message', ({ data }) => heard.push(data))</script>${taxpayerPage()}
     <script>describe = () => [document.body.outerHTML, document.documentElement.scrollHeight, document.styleSheets.length];
     addEventListener('DOMContentLoaded', () => { before = describe() })</script>`,
    );
    await page.getByLabel('Observación').fill('a medio escribir');
    await addButtons(page).click();
    await expect(panel).toHaveURL(/quickview/);

    expect(await page.evaluate('describe()')).toEqual(await page.evaluate('before'));
    await expect(page.getByLabel('Observación')).toHaveValue('a medio escribir');
    expect(await page.evaluate('document.activeElement.name')).toBe('nota');
    expect(await page.evaluate('heard')).toEqual([]);
    await expect(addButtons(page)).not.toContainText('Reservado');
  },
);

test('looks the same whatever styles the page sets, and is accessible', SLOW, async ({ extension }) => {
  const hostile = `<style>html { font-size: 10px; letter-spacing: 4px; text-transform: uppercase }
    * { color: red !important; line-height: 3 !important; font-family: serif !important } button { padding: 40px }</style>`;
  const looks = [];
  for (const [index, extra] of ['', hostile].entries()) {
    const page = await extension.openSii(taxpayerPage() + extra, `https://www.sii.cl/${index}`);
    looks.push(await addButtons(page).screenshot({ animations: 'disabled' }));
    expect((await new AxeBuilder({ page }).include('sereno-sii').analyze()).violations).toEqual([]);
  }
  expect(looks[1].equals(looks[0])).toBe(true);
});

test('can be dismissed on a page, and switched off everywhere', SLOW, async ({ extension, panel }) => {
  const dismissed = await extension.openSii(taxpayerPage(PEUMO), 'https://www.sii.cl/otra');
  await dismissed.getByRole('button', { name: 'Ocultar en esta página' }).click();
  await expect(addButtons(dismissed)).toHaveCount(0);

  const page = await extension.openSii(taxpayerPage());
  await expect(addButtons(page)).toBeVisible();
  await panel.getByRole('link', { name: 'Configuración' }).click();
  const setting = panel.getByRole('switch', { name: 'Botón en las páginas del SII' });
  await setting.click();
  await expect(addButtons(page)).toHaveCount(0);
  await expect(setting).not.toBeChecked();
  await setting.click();
  await expect(addButtons(page)).toBeVisible();
});

test('after an update the old button goes, and the page is never reloaded', SLOW, async ({ extension }) => {
  const settings = await extension.openTab('chrome://extensions');
  await settings.evaluate(() => chrome.developerPrivate.updateProfileConfiguration({ inDeveloperMode: true }));
  const page = await extension.openSii(taxpayerPage());
  await page.getByLabel('Observación').fill('a medio escribir');
  const oldButton = await addButtons(page).elementHandle();

  const manifest = join(extension.extensionFolder, 'manifest.json');
  writeFileSync(manifest, JSON.stringify({ ...JSON.parse(readFileSync(manifest, 'utf8')), version: '99.0.0' }));
  await Promise.all([
    extension.context.waitForEvent('serviceworker'),
    settings.evaluate((id) => chrome.developerPrivate.reload(id), extension.id),
  ]);
  await expect.poll(() => oldButton.evaluate((button) => button.isConnected)).toBe(false);

  await extension.worker();
  await settings.bringToFront();
  await page.bringToFront();
  await expect(addButtons(page)).toHaveCount(1);
  await expect(page.getByLabel('Observación')).toHaveValue('a medio escribir');
});

test("the page's own script cannot press the button", SLOW, async ({ extension, panel }) => {
  const page = await extension.openSii(siiPage(`<p id="rut">${PEUMO.rut}</p>`));
  await addButtons(page).evaluate((button) => button.click());
  await expect(panel.getByRole('region', { name: 'En esta página' })).toContainText(PEUMO.printed);
  await expect(panel.getByRole('dialog')).toHaveCount(0);
});

test('the context menu opens a selected RUT, and the shortcut opens the panel', async ({ extension, panel }) => {
  await extension.closePanel(panel);
  const worker = await extension.worker();
  // No test can press the browser's own menus or keys. The events stand in, but with no gesture a tab opens instead.
  const opened = await extension.pageOpenedBy(() =>
    worker.evaluate(async () => chrome.commands.onCommand.dispatch('open-panel', (await chrome.tabs.query({}))[0])),
  );
  await expect(opened.getByRole('link', { name: 'Resumen' })).toBeVisible();
  await worker.evaluate(async () => {
    await chrome.contextMenus.update('open-selected-rut', {});
    const selected = { menuItemId: 'open-selected-rut', selectionText: 'RUT: 76900101 − 8,' };
    chrome.contextMenus.onClicked.dispatch(selected, (await chrome.tabs.query({}))[0]);
  });
  await expect(rutField(opened)).toHaveValue(AROMOS.printed);
});
