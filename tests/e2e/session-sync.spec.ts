import type { Page } from '@playwright/test';
import { LOGIN_PAGE } from '../sii-simulator/answers.ts';
import { monthsAgo, Simulator } from '../sii-simulator/index.ts';
import { fetched } from '../support/runs.ts';
import { evaluateFromFiles, verdictOf } from '../support/simulated-sii.ts';
import { expect, test } from './support/extension.ts';
import type { ExtensionBrowser } from './support/extension-browser.ts';

const RCV_PAGE = 'https://www4.sii.cl/consdcvinternetui/';

/** The simulator answers for www4.sii.cl inside the browser, with no network at all. */
async function simulateSii({ context }: ExtensionBrowser) {
  const simulator = new Simulator();
  await context.route('https://www4.sii.cl/**', async (route) => {
    const request = route.request();
    const { status, headers, body } = await simulator.answer({
      method: request.method(),
      url: new URL(request.url()),
      headers: await request.allHeaders(),
      body: request.postData() ?? '',
    });
    await route.fulfill({ status, headers: headers as Record<string, string>, body: Buffer.from(body) });
  });
  async function signIn(rut: string) {
    const cookies = Object.entries(simulator.signIn(rut));
    await context.addCookies(cookies.map(([name, value]) => ({ name, value, domain: '.sii.cl', path: '/' })));
  }
  return { simulator, signIn };
}

async function pressSync(panel: Page, subjectId: string) {
  await panel.evaluate((id) => location.assign(`#/contribuyentes/quickview/${id}`), subjectId);
  await panel.getByRole('button', { name: 'Sincronizar desde esta sesión' }).click();
}

test('a taxpayer synced from a tab gets the same assessment as from its files', async ({
  extension,
  panel,
  analyst,
  server,
}) => {
  const { simulator, signIn } = await simulateSii(extension);
  const faults = { 'sales-left-out': [monthsAgo(4)], 'return-missing': [monthsAgo(3)] };
  const taxpayer = simulator.add({ seed: 70, months: 5, documentsPerMonth: 20, faults });
  simulator.switches.detailLimit = 9;
  await signIn(taxpayer.rut);
  const tab = await extension.openTab(RCV_PAGE);
  // The analyst keeps browsing.
  simulator.switches.beforeAnswer = ({ call, period }) => {
    if (call !== 'getDetalleVenta' || period !== monthsAgo(2)) return;
    simulator.switches.beforeAnswer = null;
    return tab.reload();
  };
  const sent: string[] = [];
  panel.on('request', (request) => sent.push(JSON.stringify([request.url(), request.headers(), request.postData()])));
  const { id } = await analyst.addSubject(taxpayer.rut);

  await pressSync(panel, id);
  await expect(panel.getByText('Se sincronizaron las compras, las ventas y los F29').first()).toBeVisible({
    timeout: 180_000,
  });
  const runs = () => fetched(analyst, `/api/risk-subjects/${id}/pipelines`);
  await expect.poll(async () => (await runs()).total).toBe(1);
  const synced = await analyst.ended((await runs()).data[0]._id);

  expect(verdictOf(synced)).toEqual(verdictOf(await evaluateFromFiles(await server.signUp(), taxpayer)));
  expect(synced.riskAssessment.exposure.determined.tax).toBeGreaterThan(0);
  expect(simulator.calls('obtenerArchivoBLOB').length).toBeGreaterThan(0);
  expect(sent.join()).toContain('rsmnTotDoc');
  expect(sent.join().includes(simulator.tokens[0])).toBe(false);
  expect([simulator.sessions.size, tab.isClosed()]).toEqual([1, false]);
});

test("a representative's session gives the registers, and none of a RUT that it does not represent", async ({
  extension,
  panel,
  analyst,
}) => {
  const { simulator, signIn } = await simulateSii(extension);
  const [client, stranger] = [71, 72].map((seed) => simulator.add({ seed }));
  await signIn(simulator.add({ seed: 73 }, { represents: [client.rut] }).rut);

  await pressSync(panel, (await analyst.addSubject(stranger.rut)).id);
  await expect(panel.getByText(/no tiene acceso al RUT/).first()).toBeVisible();
  expect(simulator.calls('getResumen')).toEqual([]);

  const { id } = await analyst.addSubject(client.rut);
  await analyst.patch('/api/risk-subjects/update', { id, startOfActivities: client.start });
  await pressSync(panel, id);
  await expect(panel.getByText(/solo en la sesión del propio contribuyente/).first()).toBeVisible({ timeout: 120_000 });
  const { queries } = await fetched(analyst, `/api/query/risk-subject?id=${id}`);
  const names = queries.map(({ fileName }) => fileName).filter((name) => !name.includes('pendientes'));
  expect(names.sort()).toEqual(
    ['compras', 'ventas'].flatMap((book) => client.months.map(({ period }) => `SII, ${book} ${period}`)),
  );
  // The tab that it opened for itself is closed again.
  await expect.poll(() => extension.context.pages().some((page) => page.url() === RCV_PAGE)).toBe(false);
});

test('with no session open, the analyst is asked to sign in', async ({ extension, panel, analyst }) => {
  extension.serveSii(RCV_PAGE, `<script>location.replace('${LOGIN_PAGE}')</script>`);
  extension.serveSii(LOGIN_PAGE, '<h1>Ingreso</h1>');
  await pressSync(panel, (await analyst.addSubject('76900101-8')).id);
  await expect(panel.getByText(/No hay una sesión abierta en el SII/).first()).toBeVisible();
  await expect.poll(() => extension.context.pages().map((page) => page.url())).toContain(LOGIN_PAGE);
});
