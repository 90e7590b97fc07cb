import { formatPesos } from '../../../lib/domain/pesos.ts';
import { asFiled, carriedSlip } from '../../support/carried-slip.ts';
import { addWithFiles } from '../../support/month-to-draft.ts';
import { expectAccessible } from '../support/accessible.ts';
import { expect, test } from '../support/extension.ts';
import { button, downloadedBy, dropFiles, goTo, link, section } from '../support/screen.ts';
import { SLOW } from '../support/slow.ts';

test(
  'from one wrong month to the five returns that must change, and to their being filed',
  SLOW,
  async ({ panel, analyst }) => {
    const taxpayer = carriedSlip();
    const { id } = await addWithFiles(analyst, taxpayer, taxpayer.files);
    const { corrections, exposure } = (await analyst.evaluate(id)).riskAssessment;
    await goTo(panel, 'Contribuyentes');
    await link(panel, taxpayer.name).click();
    await link(panel, 'Rectificar el F29 de marzo de 2025').click();

    const steps = panel.getByRole('list', { name: 'Pasos' }).locator('> li');
    const cost = section(panel, 'Cuánto cuesta');
    const { total, tax, indexation } = exposure.overall.determined;
    await expect(steps).toContainText(
      ['marzo', 'abril', 'mayo', 'junio', 'julio'].map((month) => `Rectificar el F29 de ${month} de 2025`),
    );
    const { declared, correct } = corrections.returns[0].changes.find(({ code }) => code === '502');
    await expect(steps.first()).toContainText(`${formatPesos(declared)} →${formatPesos(correct)}`);
    await expect(cost).toContainText(`Pagando el 15-12-2026${formatPesos(total)}`);
    await expectAccessible(panel, 'the plan');

    await cost.getByLabel('Intereses condonados').fill('100');
    await cost.getByLabel('Multas condonadas').fill('120');
    await button(cost, 'Recalcular').click();
    await expect(cost.getByRole('alert')).toHaveText('Escribe un porcentaje de 0 a 100.');
    await cost.getByLabel('Multas condonadas').fill('100');
    await button(cost, 'Recalcular').click();
    await expect(cost).toContainText(formatPesos(tax + indexation));

    await panel.getByRole('checkbox').click();
    await expect(steps).toHaveCount(6);
    await panel.reload();
    await expect(steps).toHaveCount(6);
    expect((await downloadedBy(panel, () => button(panel, 'Exportar Excel').click())).name).toMatch(
      /^regularizacion-.*\.xlsx$/,
    );
    await panel.getByRole('checkbox').click();

    await dropFiles(panel, [asFiled(taxpayer.rut, corrections.returns)]);
    await expect(panel.getByRole('heading', { name: 'Nada pendiente' })).toBeVisible();
    await expect(steps).toContainText(Array(5).fill('Hecho'));
  },
);
