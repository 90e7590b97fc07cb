import type { Page } from '@playwright/test';
import { PATHS } from '../../lib/client/paths.ts';
import { formatPesos } from '../../lib/domain/pesos.ts';
import { LOGIN_PAGE } from '../sii-simulator/answers.ts';
import { monthsAgo, Simulator } from '../sii-simulator/index.ts';
import { succeeded } from '../support/client.ts';
import { fetched } from '../support/runs.ts';
import { startServer } from '../support/server.ts';
import { addWithClave, evaluateFromFiles, verdictOf } from '../support/simulated-sii.ts';
import { FEES_NAME, feeReport } from '../support/withholding-files.ts';
import { expect, test } from './support/extension.ts';
import type { ExtensionBrowser } from './support/extension-browser.ts';
import { openSection } from './support/screen.ts';
import { SLOW } from './support/slow.ts';

const RCV_PAGE = 'https://www4.sii.cl/consdcvinternetui/';

/** The simulator answers for the SII's hosts inside the browser, with no network at all. */
async function simulateSii({ context }: ExtensionBrowser, hosts = ['www4', 'loa', 'zeus', 'misiir']) {
  const simulator = new Simulator();
  await context.route(
    (url) => hosts.some((host) => url.host === `${host}.sii.cl`),
    async (route) => {
      const request = route.request();
      const { status, headers, body } = await simulator.answer({
        method: request.method(),
        url: new URL(request.url()),
        headers: await request.allHeaders(),
        body: request.postData() ?? '',
      });
      await route.fulfill({ status, headers: headers as Record<string, string>, body: Buffer.from(body) });
    },
  );
  async function signIn(rut: string) {
    const cookies = Object.entries(simulator.signIn(rut));
    await context.addCookies(cookies.map(([name, value]) => ({ name, value, domain: '.sii.cl', path: '/' })));
  }
  return { simulator, signIn };
}

async function pressSync(panel: Page, subjectId: string) {
  await panel.evaluate((id) => location.assign(`#/contribuyentes/quickview/${id}?tab=datos`), subjectId);
  await panel.getByRole('button', { name: 'Sincronizar desde esta sesión' }).click();
}

test(
  'a taxpayer synced from a tab gets the same assessment as from its files',
  SLOW,
  async ({ extension, panel, analyst, server }) => {
    // The other hosts answer nothing useful, which must cost the registers and returns nothing.
    const { simulator, signIn } = await simulateSii(extension, ['www4']);
    const faults = { 'sales-left-out': [monthsAgo(4)], 'return-missing': [monthsAgo(3)] };
    const taxpayer = simulator.add({ seed: 70, months: 5, documentsPerMonth: 20, faults });
    simulator.switches.detailLimit = 9;
    await signIn(taxpayer.rut);
    const tab = await extension.openTab(RCV_PAGE);
    // The analyst keeps browsing.
    simulator.switches.beforeAnswer = ({ call, period }) => {
      if (call !== 'getDetalleVentaExport' || period !== monthsAgo(2)) return;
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
    await expect(panel.getByText(/Quedó sin leer: boletas de honorarios/).first()).toBeVisible();
    const runs = () => fetched(analyst, `/api/risk-subjects/${id}/pipelines`);
    await expect.poll(async () => (await runs()).total).toBe(1);
    const synced = await analyst.ended((await runs()).data[0]._id);

    expect(verdictOf(synced)).toEqual(verdictOf(await evaluateFromFiles(await server.signUp(), taxpayer)));
    expect(synced.riskAssessment.exposure.overall.determined.tax).toBeGreaterThan(0);
    expect(simulator.calls('obtenerArchivoBLOB').length).toBeGreaterThan(0);
    expect(sent.join()).toContain('rsmnTotDoc');
    expect(sent.join().includes(simulator.tokens[0])).toBe(false);
    expect([simulator.sessions.size, tab.isClosed()]).toEqual([1, false]);
  },
);

test(
  'a tab, a clave and files give the same fee findings, and a tab also brings notices and the propuesta',
  SLOW,
  async ({ extension, panel, analyst, server }) => {
    const { simulator, signIn } = await simulateSii(extension);
    const taxpayer = simulator.add(
      { seed: 74, months: 6 },
      {
        fees: { [monthsAgo(5)]: [{ withheld: 152_500 }, { withheld: 61_000, state: 'ANULADA' }, {}] },
        notices: [{ id: 1, title: '<b>Citación</b> N° 12', date: `${monthsAgo(0)}-01` }],
      },
    );
    await signIn(taxpayer.rut);
    const { id } = await analyst.addSubject(taxpayer.rut);
    await analyst.patch('/api/risk-subjects/update', { id, startOfActivities: taxpayer.start });
    await pressSync(panel, id);
    await expect(panel.getByText(/además de sus honorarios/).first()).toBeVisible({ timeout: 180_000 });
    await openSection(panel, 'Notificaciones');
    await expect(panel.getByText('<b>Citación</b> N° 12').first()).toBeVisible();
    await expect.poll(() => extension.context.pages().filter((page) => page.url().includes('sii.cl'))).toEqual([]);

    const feeFindings = (run) => verdictOf(run).findings.filter((finding) => finding.startsWith('fee-'));
    const expected = [`fee-withholding-unpaid,contingent,${monthsAgo(5)},167750`];
    expect(feeFindings(await analyst.evaluate(id))).toEqual(expected);

    const uploader = await server.signUp();
    const { riskSubjectId } = await evaluateFromFiles(uploader, taxpayer);
    for (const { period } of taxpayer.months)
      succeeded(await uploader.upload(FEES_NAME, feeReport(taxpayer.rut, period, taxpayer.fees[period] ?? [])));
    expect(feeFindings(await uploader.evaluate(riskSubjectId))).toEqual(expected);

    const online = await startServer({ env: { SERENO_SOURCES: (await simulator.listen()).origin } });
    try {
      const user = await online.signUp();
      expect(feeFindings(await user.evaluate((await addWithClave(user, taxpayer)).id))).toEqual(expected);
    } finally {
      await online.stop();
      simulator.close();
    }

    const { period, f29 } = taxpayer.months[2];
    await panel.evaluate((path) => location.assign(`#${path}`), PATHS.draft(id, period));
    await panel.getByRole('button', { name: 'Traer la propuesta desde esta sesión' }).click();
    await expect(panel.getByText(/Propuesta del SII, leída el/)).toBeVisible();
    const { proposal } = await fetched(analyst, `/api/risk-subjects/${id}/proposals/${period}`);
    expect(proposal.codes).toMatchObject({ 502: f29.codes[502], 115: f29.codes[115] });
    await expect(panel.getByText(`Propuesta SII: ${formatPesos(f29.codes[502])}`).first()).toBeVisible();
  },
);

test(
  "the SII's limit page stops a tab's sync, and the next, until a stated time",
  SLOW,
  async ({ extension, panel, analyst }) => {
    const { simulator, signIn } = await simulateSii(extension);
    const [first, second] = [75, 76].map((seed) => simulator.add({ seed }));
    await signIn(first.rut);
    simulator.switches.faults = [{ call: 'getResumen', kind: 'limit-429' }];
    for (const { rut } of [first, second]) {
      await pressSync(panel, (await analyst.addSubject(rut)).id);
      await expect(panel.getByText(/limitó las consultas.*antes de las \d\d:\d\d/).first()).toBeVisible();
    }
    expect(simulator.calls('getResumen')).toHaveLength(1);
  },
);

test(
  "a representative's session gives the registers, and none of a RUT that it does not represent",
  SLOW,
  async ({ extension, panel, analyst }) => {
    const { simulator, signIn } = await simulateSii(extension);
    const [client, stranger] = [71, 72].map((seed) => simulator.add({ seed }));
    await signIn(simulator.add({ seed: 73 }, { represents: [client.rut] }).rut);

    await pressSync(panel, (await analyst.addSubject(stranger.rut)).id);
    await expect(panel.getByText(/no tiene acceso al RUT/).first()).toBeVisible();
    expect(simulator.calls('getResumen')).toEqual([]);

    const { id } = await analyst.addSubject(client.rut);
    await analyst.patch('/api/risk-subjects/update', { id, startOfActivities: client.start });
    await pressSync(panel, id);
    await expect(panel.getByText(/solo en la sesión del propio contribuyente/).first()).toBeVisible({
      timeout: 120_000,
    });
    const { queries } = await fetched(analyst, `/api/query/risk-subject?id=${id}`);
    const names = queries.map(({ fileName }) => fileName).filter((name) => !name.includes('pendientes'));
    expect(names.sort()).toEqual(
      ['compras', 'ventas'].flatMap((book) => client.months.map(({ period }) => `SII, ${book} ${period}`)),
    );
    // The tab that it opened for itself is closed again.
    await expect.poll(() => extension.context.pages().some((page) => page.url() === RCV_PAGE)).toBe(false);
  },
);

test('with no session open, the analyst is asked to sign in', SLOW, async ({ extension, panel, analyst }) => {
  extension.serveSii(RCV_PAGE, `<script>location.replace('${LOGIN_PAGE}')</script>`);
  extension.serveSii(LOGIN_PAGE, '<h1>Ingreso</h1>');
  await pressSync(panel, (await analyst.addSubject('76900101-8')).id);
  await expect(panel.getByText(/No hay una sesión abierta en el SII.*oauthsii-v1/).first()).toBeVisible();
  await expect.poll(() => extension.context.pages().map((page) => page.url())).toContain(LOGIN_PAGE);
});

test(
  'a tab that answers nothing is left alone, and the sync goes on in another',
  SLOW,
  async ({ extension, panel, analyst }) => {
    const { simulator, signIn } = await simulateSii(extension);
    const taxpayer = simulator.add({ seed: 77, months: 1 });
    await signIn(taxpayer.rut);
    const { id } = await analyst.addSubject(taxpayer.rut);
    await analyst.patch('/api/risk-subjects/update', { id, startOfActivities: taxpayer.start });
    const stuck = await extension.openTab(RCV_PAGE);
    await extension.openTab('about:blank');
    await (await extension.context.newCDPSession(stuck)).send('Page.setWebLifecycleState', { state: 'frozen' });

    await pressSync(panel, id);
    await expect(panel.getByText('Se sincronizaron las compras, las ventas y los F29').first()).toBeVisible({
      timeout: 90_000,
    });
    expect(stuck.isClosed()).toBe(false);
  },
);
