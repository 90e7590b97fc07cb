import { expect, type Page } from '@playwright/test';
import { fetched } from '../../support/runs.ts';
import { expectAccessible } from '../support/accessible.ts';
import { button, dialog, dropFiles, goTo, link, openFinding, rowsOf, sections } from '../support/screen.ts';
import { inBothShells } from '../support/shells.ts';
import { SLOW } from '../support/slow.ts';

async function checkEachTab(page: Page) {
  for (const tab of await page.getByRole('tab').all()) {
    await tab.click();
    await expect(tab).toHaveAttribute('aria-selected', 'true');
    await expectAccessible(page, await tab.innerText());
  }
}

async function checkDialog(page: Page, name: string, ready = dialog(page)) {
  await expect(ready).toBeVisible();
  await expectAccessible(page, name);
  await page.keyboard.press('Escape');
  await expect(dialog(page)).toBeHidden();
}

inBothShells((test) => {
  test('no serious violation before there is a portfolio', SLOW, async ({ app: { page, open } }) => {
    test.slow();
    await expect(button(page, 'Cargar cartera de ejemplo')).toBeVisible();
    await expectAccessible(page, 'welcome');
    await goTo(page, 'Contribuyentes');
    await button(page, 'Agregar contribuyente').click();
    await button(page, 'Guardar').click();
    await checkDialog(page, 'add');
    await dropFiles(page, [{ name: 'vacío.csv', bytes: '' }]);
    await checkDialog(page, 'drop', page.getByText('1 rechazado'));
    await goTo(page, 'Configuración');
    await checkEachTab(page);
    await button(page, 'Cerrar sesión').click();
    await expect(button(page, 'Iniciar sesión')).toBeVisible();
    await expectAccessible(page, 'login');
    await open('/no-existe');
    await expect(page.getByText('Página no encontrada')).toBeVisible();
    await expectAccessible(page, 'not found');
  });

  test('no serious violation with the sample portfolio', SLOW, async ({ app: { page }, analyst }) => {
    test.slow();
    await analyst.post('/api/samples');
    await expect
      .poll(async () => (await fetched(analyst, '/api/pipelines?running=true')).total, { timeout: 180_000 })
      .toBe(0);
    await expect(page.locator('canvas').first()).toBeVisible();
    await expectAccessible(page, 'Resumen');

    await goTo(page, 'Historial');
    await expectAccessible(page, 'Historial');
    await button(page, 'Detalle').first().click();
    await checkDialog(page, 'run');

    await goTo(page, 'Contribuyentes');
    await button(page, 'Filtros').click();
    await rowsOf(page).first().getByRole('checkbox').check();
    await expectAccessible(page, 'Contribuyentes');

    const [worst] = (await fetched(analyst, '/api/risk-subjects?sortBy=exposure&order=desc')).riskSubjects;
    await link(page, worst.name).click();
    await openFinding(page);
    await page.getByText(/^Evidencia \(/).click();
    await page.getByText('El IVA, calculado de nuevo').click();
    for (const each of await sections(page).getByRole('link').all()) {
      await each.click();
      await expect(each).toHaveAttribute('aria-current', 'page');
      await expectAccessible(page, await each.innerText());
    }
  });
});
