import { readFile } from 'node:fs/promises';
import { expect, type Locator, type Page } from '@playwright/test';

type Scope = Page | Locator;

export const button = (scope: Scope, name: string | RegExp) => scope.getByRole('button', { name });

export const link = (scope: Scope, name: string | RegExp) => scope.getByRole('link', { name });

export const dialog = (page: Page) => page.getByRole('dialog');

export const toastWith = (page: Page, text: string) =>
  page.locator('[data-sonner-toast]').filter({ hasText: text }).first();

export const rowsOf = (page: Page) => page.locator('table[aria-label="Cartera"] tbody tr');

export const section = (page: Page, title: string) =>
  page.locator('section').filter({ has: page.getByRole('heading', { name: title, exact: true }) });

export async function goTo(
  page: Page,
  screen: 'Resumen' | 'Contribuyentes' | 'Cierre' | 'Historial' | 'Configuración',
) {
  await link(page, screen).click();
  await expect(page.getByRole('heading', { level: 1, name: screen })).toBeVisible();
}

export const sections = (page: Page) => page.getByRole('navigation', { name: 'Secciones del contribuyente' });

export const openSection = (page: Page, name: 'Hallazgos' | 'Datos' | 'Tendencias' | 'Notificaciones' | 'Ficha') =>
  link(sections(page), name).click();

export const firstFinding = (page: Page) => page.locator('[id^=hallazgo-] summary').first();

export const openFinding = (page: Page) => firstFinding(page).click();

export async function chooseFromMenu(page: Page, action: string, menu = 'Más acciones') {
  await button(page, menu).click();
  await page.getByRole('menuitem', { name: action }).click();
}

export async function addByRut(page: Page, rut: string, name = '') {
  await button(page, 'Agregar contribuyente').click();
  await page.getByLabel('RUT').fill(rut);
  await page.getByLabel('Nombre o razón social').fill(name);
  await button(page, 'Guardar').click();
}

export interface NamedFile {
  name: string;
  bytes: Uint8Array | string;
}

export const pickerFiles = (files: NamedFile[]) =>
  files.map(({ name, bytes }) => ({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(bytes) }));

export const pickFiles = (page: Page, files: NamedFile[]) =>
  page.locator('input[type=file]').setInputFiles(pickerFiles(files));

export function dropFiles(page: Page, files: NamedFile[]) {
  const encoded = files.map(({ name, bytes }) => ({ name, base64: Buffer.from(bytes).toString('base64') }));
  return page.evaluate((dropped) => {
    const dataTransfer = new DataTransfer();
    for (const { name, base64 } of dropped)
      dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))], name));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, encoded);
}

export async function downloadedBy(page: Page, action: () => Promise<unknown>) {
  const [download] = await Promise.all([page.waitForEvent('download'), action()]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

/** Answers one route of the API in the server's place. Gives what undoes that. */
export async function answerWith(page: Page, method: string, path: RegExp, status: number, json: unknown = {}) {
  const matches = (url: URL) => path.test(url.pathname);
  await page.route(matches, (route) =>
    route.request().method() === method ? route.fulfill({ status, json }) : route.fallback(),
  );
  return () => page.unroute(matches);
}

/** Fails a read until "Reintentar" is pressed. Lifted any sooner, the app's own refresh could recover it first. */
export async function failUntilRetried(page: Page, path: RegExp) {
  const retry = await page.evaluateHandle(() => {
    const state = { pressed: false };
    const note = ({ target }) => {
      state.pressed ||= target.closest('button')?.textContent.trim() === 'Reintentar';
    };
    addEventListener('click', note, { capture: true });
    return state;
  });
  const matches = (url: URL) => path.test(url.pathname);
  await page.route(matches, async (route) => {
    const passes =
      route.request().method() !== 'GET' || (await retry.evaluate(({ pressed }) => pressed).catch(() => true));
    await (passes ? route.fallback() : route.fulfill({ status: 500, json: {} }));
  });
}

export async function tabTo(page: Page, target: Locator) {
  await expect(target).toBeEnabled();
  for (let presses = 0; presses < 60; presses += 1) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press('Tab');
  }
  throw new Error(`Tab never reaches ${target}`);
}
