import { expect } from '@playwright/test';
import { succeeded } from '../../support/client.ts';
import { addInvented, monthsAgo, owing } from '../../support/invented-subjects.ts';
import { button, dialog, goTo } from '../support/screen.ts';
import { webTest as test } from '../support/shells.ts';
import { SLOW } from '../support/slow.ts';

test('Historial follows its address, and compares no run with a what-if unasked', SLOW, async ({ app, analyst }) => {
  const { page, open, route } = app;
  const { id } = await addInvented(analyst, owing(43));
  await analyst.evaluate(id);
  for (const day of [10, 11, 12, 13, 14]) {
    const whatIf = { riskSubjectId: id, whatIf: true, asOf: `${monthsAgo(1)}-${day}` };
    await analyst.ended(succeeded(await analyst.post('/api/pipelines', whatIf))._id);
  }

  await open('/historial?evaluaciones=99&archivos=99');
  await expect(page.getByText(/^\d+–\d+ de \d+$/).first()).toHaveText('6–6 de 6');
  await expect.poll(route).not.toContain('99');
  await button(page, 'Detalle').first().click();
  await expect(dialog(page).getByLabel('Comparar con')).toHaveValue('');
  await page.keyboard.press('Escape');

  const search = page.getByRole('searchbox', { name: 'Buscar' });
  await search.pressSequentially('nadie así');
  await expect(page.getByText('Ninguna evaluación coincide')).toBeVisible();
  await goTo(page, 'Historial');
  await expect(search).toHaveValue('');
  await page.goBack();
  await expect(search).toHaveValue('nadie así');
});
