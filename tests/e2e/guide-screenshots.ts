/** Takes the user guide's pictures from the built app and the sample portfolio: `npm run docs:screenshots`. */
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { chromium, expect } from '@playwright/test';
import { zipSync } from 'fflate';
import { filesOf } from '../../server/tax/invented/index.ts';
import { findChromium, OFFLINE_ARGS } from '../support/chromium.ts';
import { eventually } from '../support/eventually.ts';
import { invented } from '../support/invented-subjects.ts';
import { fetched } from '../support/runs.ts';
import { startServer } from '../support/server.ts';
import { signIn } from './support/extension.ts';
import { dialog, dropFiles } from './support/screen.ts';

const FOLDER = join(import.meta.dirname, '../../docs/guia/img');
const WIDE = { width: 1280, height: 760 };
const PANEL = { width: 360, height: 720 };

const server = await startServer();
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
} finally {
  await browser.close();
  await server.stop();
}
