import { expect } from '@playwright/test';
import { addInvented, monthsAgo, owing, riddled, uploadInvented } from '../../support/invented-subjects.ts';
import { button, dialog, goTo, link, openFinding, openSection, section } from '../support/screen.ts';
import { webTest as test } from '../support/shells.ts';
import { SLOW } from '../support/slow.ts';

test(
  'a note outlasts a change of tab, is edited, shows in Historial, and stays once it lapses',
  SLOW,
  async ({ app: { page, open }, analyst }) => {
    const recipe = owing(41, { faults: { 'sales-left-out': [monthsAgo(3)] } });
    const subject = await addInvented(analyst, recipe);
    await analyst.evaluate(subject.id);
    await open(`/contribuyentes/quickview/${subject.id}`);
    const note = page.getByLabel('Explicación', { exact: true });

    await openFinding(page);
    await button(page, 'Marcar como explicado').click();
    await note.fill('Primera versión.');
    for (const name of ['Tendencias', 'Hallazgos'] as const) await openSection(page, name);
    await expect(note).toHaveValue('Primera versión.');
    await button(page, 'Confirmar').click();
    await expect(page.getByText('Sin descontar lo explicado')).toBeVisible();
    await button(page, 'Editar').click();
    await note.fill('Rectificada en papel.');
    await button(page, 'Confirmar').click();
    await expect(page.getByRole('status').getByText('Rectificada en papel.')).toBeVisible();

    await analyst.evaluate(subject.id);
    await goTo(page, 'Historial');
    await button(section(page, 'Evaluaciones'), 'Detalle').first().click();
    await dialog(page).getByText('Explicado', { exact: true }).last().click();
    await expect(dialog(page)).toContainText('Rectificada en papel.');
    await page.keyboard.press('Escape');

    await uploadInvented(analyst, { ...recipe, faultShare: 0.5 });
    await analyst.evaluate(subject.id);
    await link(page, subject.name).first().click();
    const lapsed = section(page, 'Explicaciones que ya no aplican');
    await expect(lapsed).toContainText(/Sus datos cambiaron después.*Rectificada en papel/);
    await button(lapsed, 'Retirar explicación').click();
    await button(dialog(page), 'Retirar').click();
    await expect(lapsed).toBeHidden();
  },
);

test('any finding of a large run opens, by its link or by its page', SLOW, async ({ app: { page, open }, analyst }) => {
  const subject = await addInvented(analyst, riddled(42));
  const { findings } = (await analyst.evaluate(subject.id)).riskAssessment;
  const ofArea = findings.filter(({ area }) => area === 'credito-fiscal');
  const itemOf = ({ id }) => page.locator(`[id="hallazgo-${id}"]`);
  const linked = ofArea.at(-1);
  await open(`/contribuyentes/quickview/${subject.id}?hallazgo=${linked.id}`);
  await itemOf(linked).getByText('Evidencia').click();
  await expect(itemOf(linked)).toContainText(linked.evidence[0].file);

  await button(page, `Ver ${ofArea.length - 9} más`).click();
  await expect(itemOf(ofArea[19])).toBeVisible();
});
