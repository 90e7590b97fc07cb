import { expect } from '@playwright/test';
import { succeeded } from '../../support/client.ts';
import { addInvented, monthsAgo, owing } from '../../support/invented-subjects.ts';
import { addColleague, fetched } from '../../support/runs.ts';
import { button, goTo, link, openFinding, section } from '../support/screen.ts';
import { webTest as test } from '../support/shells.ts';
import { SLOW } from '../support/slow.ts';

test("a colleague's answer neither closes the box being typed in, nor is replaced unseen", async ({
  app: { page, open },
  analyst,
  server,
}) => {
  const colleague = await addColleague(server, analyst);
  const { id } = await analyst.addSubject('76900101-8');
  const draft = `/api/risk-subjects/${id}/drafts/${monthsAgo(1)}`;
  const box = section(page, 'Falta para completarlo').getByRole('textbox', { name: /^504 / });
  await open(`/contribuyentes/quickview/${id}/f29/${monthsAgo(1)}`);
  await box.fill('190.000');

  succeeded(await colleague.request('PUT', draft, { set: { 504: 380_000 } }));
  await expect(button(page, 'Dejar lo guardado: $380.000')).toBeVisible();
  await expect(box).toHaveValue('190.000');
  await box.press('Enter');
  await expect(page.getByText('Bruno Colega escribió 380.000 en el código 504')).toBeVisible();
  expect((await fetched(analyst, draft)).codes[504]).toBe(380_000);

  await box.press('Enter');
  await expect(box).toBeHidden();
  expect((await fetched(analyst, draft)).codes[504]).toBe(190_000);
});

test(
  "on a colleague's client, their explanation is quoted before it is replaced, and a follow-up is still one's own",
  SLOW,
  async ({ app: { page, open }, analyst, server }) => {
    const colleague = await addColleague(server, analyst);
    const subject = await addInvented(analyst, owing(41, { faults: { 'sales-left-out': [monthsAgo(3)] } }));
    const [finding] = (await analyst.evaluate(subject.id)).riskAssessment.findings;
    await open(`/contribuyentes/quickview/${subject.id}?tab=ficha`);
    await page.getByLabel('Responsable', { exact: true }).selectOption('Bruno Colega');
    await button(page, 'Aplicar').click();
    await link(page, 'Hallazgos').click();
    await openFinding(page);
    await button(page, 'Anotar avance').click();
    await page.getByLabel('Responsable').selectOption('Ana Lista');
    await button(page, 'Guardar').click();
    await goTo(page, 'Resumen');
    await button(page, 'Mis clientes').click();
    await expect(page.getByText('Nadie coincide con este filtro')).toBeVisible();
    await link(section(page, 'Mis seguimientos'), subject.name).click();

    const note = page.getByLabel('Explicación', { exact: true });
    await button(page, 'Marcar como explicado').click();
    await note.fill('Rectificada en papel.');
    succeeded(
      await colleague.request('PUT', `/api/risk-subjects/${subject.id}/explanations/${finding.id}`, {
        note: 'Es de terceros.',
      }),
    );
    await expect(page.getByText('Sin descontar lo explicado')).toBeVisible();
    await button(page, 'Confirmar').click();
    await expect(page.getByText(/Bruno Colega.*Es de terceros/)).toBeVisible();
    await expect(note).toHaveValue('Rectificada en papel.');
    await button(page, 'Confirmar').click();
    await expect(page.getByRole('status').getByText('Rectificada en papel.')).toBeVisible();
  },
);
