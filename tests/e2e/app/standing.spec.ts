import { expect } from '@playwright/test';
import { formatPesos } from '../../../lib/domain/pesos.ts';
import { filesOf } from '../../../server/tax/invented/index.ts';
import { addInvented, invented, owing } from '../../support/invented-subjects.ts';
import { fetched } from '../../support/runs.ts';
import {
  button,
  chooseFromMenu,
  dialog,
  dropFiles,
  goTo,
  link,
  openFinding,
  rowsOf,
  section,
} from '../support/screen.ts';
import { inBothShells } from '../support/shells.ts';
import { SLOW } from '../support/slow.ts';

const quickView = (subject) => `/contribuyentes/quickview/${subject.id}`;
const heading = (page) => page.locator('h2:has-text("Exposición determinada al")');
const headline = (page) => page.locator('h2:has-text("Exposición determinada al") + p');

inBothShells((test) => {
  test(
    'a what-if from before a finding does not call its explanation lapsed',
    SLOW,
    async ({ app: { page, open }, analyst }) => {
      const subject = await addInvented(analyst, owing(61));
      const [{ id, period }] = (await analyst.evaluate(subject.id)).riskAssessment.findings;
      await analyst.put(`/api/risk-subjects/${subject.id}/explanations/${id}`, { note: 'Se rectificó en papel.' });
      await open(quickView(subject));
      await chooseFromMenu(page, 'Calcular a otra fecha');
      await page.getByLabel('Fecha de corte').fill(`${period}-01`);
      await button(dialog(page), 'Calcular').click();
      await expect(heading(page)).toContainText(`01-${period.slice(5)}-${period.slice(0, 4)}`);
      await expect(page.getByText('Se rectificó en papel.')).toHaveCount(0);
      await button(page, 'Volver a hoy').click();
      await page.locator('[id^=hallazgo-] summary', { hasText: 'Explicado' }).click();
      await expect(page.getByText('Se rectificó en papel.')).toBeVisible();
    },
  );

  test('another date is a what-if, which "Recalcular" keeps, and the list stays today\'s', async ({
    app: { page, open },
    analyst,
  }) => {
    const subject = await addInvented(analyst, owing(61));
    await analyst.evaluate(subject.id);
    await open(quickView(subject));
    await chooseFromMenu(page, 'Calcular a otra fecha');
    await page.getByLabel('Fecha de corte').fill('2027-01-10');
    await button(dialog(page), 'Calcular').click();
    await expect(page.getByText('Simulación al 10-01-2027')).toBeVisible();

    await openFinding(page);
    await button(page, 'Marcar como explicado').click();
    await page.getByLabel('Explicación').fill('Rectificatoria presentada ayer.');
    await button(page, 'Confirmar').click();
    await button(page, 'Recalcular').click();
    await expect(page.getByText('Sin descontar lo explicado')).toBeVisible();
    await expect(heading(page)).toContainText('10-01-2027');

    await button(page, 'Volver a hoy').click();
    await expect(heading(page)).toContainText('15-12-2026');
    await expect(section(page, 'Qué cambió')).toContainText('1 hallazgo explicado');
    const { assessment } = await fetched(analyst, `/api/risk-subjects/${subject.id}`);
    await expect(headline(page)).toContainText(formatPesos(assessment.exposure));
    await goTo(page, 'Historial');
    await expect(section(page, 'Evaluaciones').getByRole('listitem').first()).toContainText(
      /Simulación.*Corte al 10-01-2027/,
    );
  });

  test(
    "a program's change reaches an open list, and it and an upload on screen are evaluated by themselves",
    SLOW,
    async ({ app: { page, open }, analyst }) => {
      const subject = await addInvented(analyst, owing(62));
      const { result } = await analyst.evaluate(subject.id);
      await goTo(page, 'Contribuyentes');
      await expect(rowsOf(page)).toContainText(formatPesos(result.exposure));
      await analyst.patch('/api/risk-subjects/update', { id: subject.id, day20: false });
      await expect(rowsOf(page)).not.toContainText(formatPesos(result.exposure));

      await open(quickView(subject));
      await expect(section(page, 'Qué cambió')).toContainText('cambió su ficha');
      await dropFiles(
        page,
        filesOf(invented({ seed: 62 })).filter(({ name }) => name.startsWith('F29')),
      );
      await expect(section(page, 'Qué cambió')).toContainText(/hallazgos resueltos.*cambiaron sus datos/);
      await expect(page.getByText('desactualizadas')).toBeHidden();
    },
  );

  test('Historial keeps its search and its page on Back', async ({ app: { page }, analyst }) => {
    await analyst.evaluate((await analyst.addSubject('76900100-K', { name: 'Panadería Sur' })).id);
    const { id } = await analyst.addSubject('76900101-8', { name: 'Viña Ñirre' });
    for (let runs = 0; runs < 6; runs++) await analyst.evaluate(id);
    await goTo(page, 'Historial');
    const runs = section(page, 'Evaluaciones');
    await page.getByLabel('Buscar', { exact: true }).pressSequentially('nirre');
    await expect(runs).toContainText('1–5 de 6');
    await button(runs, 'Página siguiente').click();
    await expect(runs.getByRole('listitem')).toHaveCount(1);
    await link(runs, 'Viña Ñirre').click();
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Viña Ñirre');
    await page.evaluate(() => history.back());
    await expect(runs).toContainText('6–6 de 6');
    await page.getByLabel('Hasta').fill('2026-12-14');
    await expect(runs).toContainText('Ninguna evaluación coincide');
  });
});
