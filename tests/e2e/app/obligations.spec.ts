import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { upgradeAssessment } from '../../../server/tax/stored/upgrades.ts';
import { addInvented } from '../../support/invented-subjects.ts';
import { pdfPages } from '../../support/read-back.ts';
import {
  answerWith,
  button,
  dialog,
  downloadedBy,
  goTo,
  link,
  openSection,
  section,
  sections,
} from '../support/screen.ts';
import { webTest as test } from '../support/shells.ts';
import { SLOW } from '../support/slow.ts';

test(
  'a citación reaches the obligations, the PDF and the work list, until it is answered',
  SLOW,
  async ({ app: { page, open }, analyst }) => {
    const subject = await addInvented(analyst, { seed: 41 });
    await analyst.evaluate(subject.id);
    await open(`/contribuyentes/quickview/${subject.id}`);
    const line = page
      .getByRole('list', { name: 'Obligaciones' })
      .getByRole('listitem')
      .filter({ hasText: 'Notificaciones:' });
    await expect(page.getByText(/No se revisó: .*honorarios.*giros/).first()).toBeVisible();
    await expect(line).toContainText('Sin revisar');

    await openSection(page, 'Notificaciones');
    await button(page, 'Registrar').click();
    await page.getByLabel('Fecha de notificación').fill('2026-12-01');
    await button(dialog(page), 'Guardar').click();
    await expect(line).toContainText('el plazo vence el 04-01-2027');
    await expect(link(page, 'Responder al SII')).toBeVisible();
    await button(section(page, 'Notificaciones del SII'), 'Editar').click();
    await page.getByLabel('Plazo para responder').fill('2027-01-15');
    await button(dialog(page), 'Guardar').click();
    await expect(line).toContainText('el plazo vence el 15-01-2027');
    const { bytes } = await downloadedBy(page, () => button(page, 'Exportar PDF').click());
    expect((await pdfPages(bytes))[0]).toContain('Notificaciones Requiere atención Citación del 01-12-2026');

    await goTo(page, 'Resumen');
    await expect(section(page, 'Quién te necesita hoy')).toContainText('Citación del 01-12-2026');
    await page.goBack();
    await button(page, 'Marcar atendida').click();
    await button(page, 'Las revisé hoy').click();
    await expect(line).toContainText('En orden');
  },
);

test('the year needs no assessment, says what it lacks, and exports', async ({ app: { page, open }, analyst }) => {
  const subject = await addInvented(analyst, { seed: 42 });
  await open(`/contribuyentes/quickview/${subject.id}/renta`);
  await expect(section(page, 'Año comercial 2026')).toContainText('Ventas, parcial');
  await expect(section(page, 'PPM').getByRole('row')).toHaveCount(15);
  await expect(section(page, 'PPM').getByRole('row').last()).toContainText('Total parcial');
  const { name } = await downloadedBy(page, () => button(page, 'El año en Excel').click());
  expect(name).toMatch(/anual-2026.*\.xlsx$/);
});

test(
  "the first release's assessment opens in every section, and clears nothing",
  SLOW,
  async ({ app: { page, open }, analyst }) => {
    const { replies, runId } = JSON.parse(readFileSync('tests/fixtures/releases/schema-4.json', 'utf8'));
    const riskAssessment = upgradeAssessment(replies[`/api/pipelines/${runId}`].riskAssessment);
    const subject = await addInvented(analyst, { seed: 43 });
    const run = await analyst.evaluate(subject.id);
    await answerWith(page, 'GET', new RegExp(`/api/pipelines/${run._id}$`), 200, { ...run, riskAssessment });
    await open(`/contribuyentes/quickview/${subject.id}`);
    await expect(page.getByText(/No se revisó: las retenciones/).first()).toBeVisible();
    for (const each of await sections(page).getByRole('link').all()) {
      await each.click();
      await expect(each).toHaveAttribute('aria-current', 'page');
      await expect(page.locator('#secciones').getByRole('heading').first()).toBeVisible();
    }
    await expect(page.getByRole('list', { name: 'Obligaciones' })).not.toContainText('En orden');
  },
);
