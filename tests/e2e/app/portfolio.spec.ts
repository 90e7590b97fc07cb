import { expect } from '@playwright/test';
import { formatPesos } from '../../../lib/domain/pesos.ts';
import { rutFromBody } from '../../../lib/domain/rut.ts';
import { addInvented, owing } from '../../support/invented-subjects.ts';
import { spreadsheet } from '../../support/read-back.ts';
import { fetched } from '../../support/runs.ts';
import {
  addByRut,
  button,
  chooseFromMenu,
  dialog,
  downloadedBy,
  goTo,
  link,
  rowsOf,
  section,
  toastWith,
} from '../support/screen.ts';
import { inBothShells } from '../support/shells.ts';
import { SLOW } from '../support/slow.ts';

inBothShells((test) => {
  test(
    'pages, search, filters and sort work, and are kept across visits',
    SLOW,
    async ({ app: { page, open }, analyst }) => {
      const subjects = Array.from({ length: 16 }, (_, index) => ({
        rut: rutFromBody(76_800_000 + index),
        name: `Almacén ${10 + index}`,
      }));
      await analyst.post('/api/risk-subjects/batch', { subjects });
      const debtor = await addInvented(analyst, owing(21, { name: 'Viña <img src=x> Ñirre' }));
      const { level } = (await analyst.evaluate(debtor.id)).riskAssessment;
      await goTo(page, 'Contribuyentes');
      const rows = rowsOf(page);

      await expect(rows).toHaveCount(15);
      await expect(rows.first()).toContainText(/Almacén 10.*Sin evaluación.*Sin datos/);
      await button(page, 'Página siguiente').click();
      await expect(rows).toHaveCount(2);

      await page.getByLabel('Buscar en la cartera').fill('vina');
      await expect(rows).toHaveText([/Viña <img src=x> Ñirre/]);
      await page.getByLabel('Buscar en la cartera').fill('');
      await button(page, 'Exposición').click();
      await expect(rows).toHaveCount(15);
      await expect(rows.first()).toContainText('Ñirre');

      await button(page, 'Filtros').click();
      expect(level).not.toBe('unknown');
      await button(page, 'Sin determinar').click();
      await expect(page.getByText('16 resultados')).toBeVisible();
      await open('/contribuyentes');
      await expect(page.getByText('16 resultados')).toBeVisible();
      await button(page, 'Quitar filtro: Sin determinar').click();
      await expect(rows.first()).toContainText('Ñirre');
    },
  );

  test('a selection is exported and evaluated', SLOW, async ({ app: { page }, analyst }) => {
    for (const [seed, name] of ['Alfa', 'Beta', 'Gamma'].entries())
      await addInvented(analyst, { seed: 22 + seed, name });
    await goTo(page, 'Contribuyentes');
    for (const index of [0, 2]) await rowsOf(page).nth(index).getByRole('checkbox').check();

    const exported = await downloadedBy(page, () => button(page, 'Descargar selección en Excel').click());
    const cells = JSON.stringify(await spreadsheet(exported.bytes));
    expect(['Alfa', 'Beta', 'Gamma'].filter((name) => cells.includes(name))).toEqual(['Alfa', 'Gamma']);

    await button(page, 'Evaluar').click();
    await expect(page.getByText('2 evaluaciones listas.')).toBeVisible();
    await expect(rowsOf(page)).toHaveText([/Alfa.*4\/4 meses/, /Beta.*Sin evaluación/, /Gamma.*4\/4 meses/]);
    await expect(page.getByText('2 evaluaciones listas.')).toBeHidden();
  });

  test(
    "a bulk action names whom it touches, and follows the search and a colleague's deletions",
    SLOW,
    async ({ app: { page }, analyst }) => {
      const ids = {};
      for (const [index, name] of ['Alfa', 'Beta', 'Gamma', 'O’Higgins'].entries())
        ids[name] = (await analyst.addSubject(rutFromBody(76_810_000 + index), { name })).id;
      await goTo(page, 'Contribuyentes');
      await page.getByLabel('Seleccionar toda la página').check();
      await page.getByLabel('Buscar en la cartera').fill("o'hig");
      await expect(rowsOf(page)).toHaveCount(1);
      await expect(page.getByText('3 no están en esta página')).toBeVisible();

      const exported = await downloadedBy(page, () => chooseFromMenu(page, 'Descargar cartera en Excel (1 resultado)'));
      const cells = JSON.stringify(await spreadsheet(exported.bytes));
      expect(Object.keys(ids).filter((name) => cells.includes(name))).toEqual(['O’Higgins']);
      await expect(button(page, 'Más acciones')).toBeFocused();

      await analyst.delete(`/api/risk-subjects/${ids.Beta}`);
      await expect(page.getByText('3 seleccionados')).toBeVisible();
      await button(page, 'Eliminar selección').click();
      await expect(dialog(page).getByRole('listitem')).toHaveText([/Alfa/, /Gamma/, /O’Higgins/]);
      await analyst.delete(`/api/risk-subjects/${ids.Alfa}`);
      await button(dialog(page), 'Eliminar').click();
      await expect(toastWith(page, 'Contribuyentes eliminados exitosamente')).toBeVisible();
      expect((await fetched(analyst, '/api/risk-subjects')).totalRiskSubjects).toBe(0);
    },
  );

  test(
    'the sample portfolio fills Resumen, whose numbers open their lists, and goes in one click',
    SLOW,
    async ({ app: { page }, analyst }) => {
      await button(page, 'Cargar cartera de ejemplo').click();
      await expect(page.getByText('todo aquí es inventado')).toBeVisible({ timeout: 180_000 });
      const running = async () => (await fetched(analyst, '/api/pipelines?running=true')).total;
      await expect.poll(running, { timeout: 180_000 }).toBe(0);
      const { exposure, views, subjects } = await fetched(analyst, '/api/dashboard/statistics/portfolio');
      await expect(section(page, 'Quién te necesita hoy').getByRole('listitem').first()).toContainText('Inventado');

      for (const [name, count] of [
        [formatPesos(exposure.determined.amount), exposure.determined.count],
        [`${views['returns-filed'].count} de ${subjects.count} al día`, views['returns-filed'].count],
      ]) {
        await link(page, name).click();
        await expect(rowsOf(page)).toHaveCount(count);
        await expect(rowsOf(page).filter({ hasText: 'Inventado' })).toHaveCount(count);
        await goTo(page, 'Resumen');
      }

      await goTo(page, 'Contribuyentes');
      const [sample] = (await fetched(analyst, '/api/risk-subjects')).riskSubjects;
      await addByRut(page, sample.rut, 'Cliente Real');
      await expect(rowsOf(page)).toHaveCount(subjects.count + 1);
      await button(page, 'Quitar ejemplo').click();
      await expect(rowsOf(page)).toHaveText([/Cliente Real/]);
    },
  );

  test('ClaveÚnica is never asked for, and leads to syncing from the session', async ({ app: { page } }) => {
    await goTo(page, 'Contribuyentes');
    await button(page, 'Agregar contribuyente').click();
    await page.getByLabel('RUT').fill('9.000.001-2');
    await page.getByLabel('Ingresa con ClaveÚnica').check();
    await expect(page.locator('input[type=password]')).toHaveCount(0);
    await button(page, 'Guardar').click();
    await expect(button(page, 'Sincronizar desde esta sesión')).toBeInViewport();
    await expect(page.getByText('Esto necesita la extensión')).toBeVisible({ visible: page.url().startsWith('http') });
  });
});
