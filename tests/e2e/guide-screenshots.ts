/** Takes the user guide's pictures from the built app and the sample portfolio: `npm run docs:screenshots`. */
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { chromium, expect } from '@playwright/test';
import { zipSync } from 'fflate';
import { formatRut } from '../../lib/domain/rut.ts';
import { filesOf } from '../../server/tax/invented/index.ts';
import { findChromium, OFFLINE_ARGS } from '../support/chromium.ts';
import { eventually } from '../support/eventually.ts';
import { invented, monthsAgo } from '../support/invented-subjects.ts';
import { fetched } from '../support/runs.ts';
import { startServer } from '../support/server.ts';
import { F29_MARKUPS } from './extension/f29-pages.ts';
import { signIn } from './support/extension.ts';
import { ExtensionBrowser } from './support/extension-browser.ts';
import { dialog, dropFiles } from './support/screen.ts';

const FOLDER = join(import.meta.dirname, '../../docs/guia/img');
const WIDE = { width: 1280, height: 760 };
const PANEL = { width: 360, height: 720 };

const server = await startServer();
const extension = new ExtensionBrowser(server.url);
const browser = await chromium.launch({
  executablePath: findChromium(),
  args: [...OFFLINE_ARGS, '--disable-lcd-text'],
});
try {
  const analyst = await server.signUp({ email: 'ana@estudio.example' });
  await analyst.post('/api/samples');
  await eventually(async () => (await fetched(analyst, '/api/pipelines?running=true')).total === 0);
  const { riskSubjects } = await fetched(analyst, '/api/risk-subjects?sortBy=exposure&order=desc');
  const quickView = `/contribuyentes/quickview/${riskSubjects[1].id}`;

  const page = await browser.newPage({ baseURL: server.url, locale: 'es-CL', viewport: WIDE });
  await page.goto('/');
  await signIn(page, analyst);

  async function show(path: string, viewport: typeof WIDE, text: string) {
    await page.setViewportSize(viewport);
    await page.goto(path, { waitUntil: 'networkidle' });
    await page.getByText(text).first().waitFor();
    await expect(page.locator('[data-slot=skeleton]')).toHaveCount(0, { timeout: 60_000 });
  }
  async function save(name: string, of = page) {
    const path = join(FOLDER, `${name}.png`);
    await of.screenshot({ path });
    // ImageMagick, where it is installed, makes each a third of the size.
    spawnSync('mogrify', ['-strip', '+dither', '-colors', '255', '-define', 'png:format=png8', path]);
  }

  await show('/dashboard', WIDE, 'Indicadores');
  await save('portada');
  await show('/cierre', WIDE, 'Marcar pagado');
  await expect(page.getByText('Calculando…')).toHaveCount(0, { timeout: 60_000 });
  await save('cierre');
  await show(quickView, WIDE, 'Cómo regularizar');
  await save('contribuyente');
  await show(`${quickView}?tab=tendencias`, WIDE, 'registro contra F29');
  await page.locator('canvas').first().waitFor();
  await page.locator('#secciones').evaluate((sections) => scrollBy(0, sections.getBoundingClientRect().top));
  await save('mes-a-mes');

  await show('/dashboard', WIDE, 'Indicadores');
  const files = [1, 2, 3].flatMap((seed) => filesOf(invented({ seed }))).map(({ name, bytes }) => [name, bytes]);
  await dropFiles(page, [{ name: 'clientes.zip', bytes: zipSync(Object.fromEntries(files)) }]);
  await page.getByText('aún no están').waitFor();
  await save('subir', dialog(page));

  await show('/contribuyentes?view=with-exposure', PANEL, 'Con exposición');
  await save('panel-cartera');
  await page.evaluate(() =>
    localStorage.setItem('sereno:theme', JSON.stringify({ state: { theme: 'dark' }, version: 1 })),
  );
  await show(quickView, PANEL, 'Cómo regularizar');
  await save('panel-oscuro');

  // The real side panel, beside an invented F29 of that client.
  const { id, rut } = riskSubjects[1];
  const { codes } = await fetched(analyst, `/api/risk-subjects/${id}/drafts/${monthsAgo(1)}`);
  const panel = await (await extension.launch()).openPanel();
  await signIn(panel, analyst);
  await panel.evaluate((path) => location.assign(`#${path}`), quickView);
  const tab = await extension.openSii(F29_MARKUPS.fields(formatRut(rut), codes));
  await tab.evaluate(() => document.querySelector('h1').append(' (página inventada)'));
  await panel.getByRole('button', { name: 'Revisar este F29' }).waitFor();
  await expect(panel.locator('[data-slot=skeleton]')).toHaveCount(0, { timeout: 60_000 });
  const pictures = [await tab.screenshot(), await panel.screenshot()];
  const sideBySide = await browser.newPage();
  await sideBySide.setContent(
    `<body style="display:flex;gap:2px;width:max-content;margin:0;background:#bbb">${pictures.map((png) => `<img src="data:image/png;base64,${png.toString('base64')}">`).join('')}`,
  );
  await save('panel-junto-al-sii', sideBySide.locator('body'));
} finally {
  await extension.close();
  await browser.close();
  await server.stop();
}
