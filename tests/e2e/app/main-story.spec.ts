import { expect, type Locator } from '@playwright/test';
import { formatPesos } from '../../../lib/domain/pesos.ts';
import { formatRut } from '../../../lib/domain/rut.ts';
import { filesOf } from '../../../server/tax/invented/index.ts';
import { PASSWORD } from '../../support/client.ts';
import { invented, owing } from '../../support/invented-subjects.ts';
import { pdfText } from '../../support/read-back.ts';
import { fetched } from '../../support/runs.ts';
import { startServer } from '../../support/server.ts';
import {
  button,
  dialog,
  downloadedBy,
  dropFiles,
  firstFinding,
  goTo,
  link,
  openFinding,
  pickerFiles,
  tabTo,
} from '../support/screen.ts';
import { inBothShells } from '../support/shells.ts';
import { SLOW } from '../support/slow.ts';

const taxpayer = invented(owing(1, { name: 'Viña Ñirre SpA' }));
const files = filesOf(taxpayer);

inBothShells((test) => {
  test('a new user goes from the first account to the PDF', async ({ launch }) => {
    const server = await startServer({ env: { SERENO_SIGNUP: 'first' } });
    try {
      const { page } = await launch(server.url);
      await button(page, 'Crear la primera cuenta').click();
      await page.getByLabel('Nombre').fill('Ana Lista');
      await page.getByLabel('Correo electrónico').fill('ana@estudio.example');
      await page.getByLabel('Contraseña').fill(PASSWORD);
      await button(page, 'Crear cuenta').click();
      await expect(button(page, 'Cargar cartera de ejemplo')).toBeVisible();

      await goTo(page, 'Contribuyentes');
      await button(page, 'Agregar contribuyente').click();
      await page.getByLabel('RUT').fill(taxpayer.rut.replace('-', ''));
      await expect(dialog(page)).toContainText(`Quedará como ${formatRut(taxpayer.rut)}`);
      await button(page, 'Guardar').click();
      await link(page, formatRut(taxpayer.rut)).click();

      await expect(button(page, 'Exportar PDF')).toBeDisabled();
      await dropFiles(page, files);
      await expect(page.getByText(`${files.length} archivos guardados`)).toBeVisible();
      await button(page, 'Evaluar').click();
      await expect(page.getByText('Evaluación lista')).toBeVisible();

      const client = server.anonymous();
      await client.login('ana@estudio.example');
      const [{ _id, riskAssessment }] = (await fetched(client, '/api/pipelines')).data;
      const owed = formatPesos(riskAssessment.exposure.overall.determined.total);
      const [finding] = riskAssessment.findings;
      expect(finding.rule).toBe('debit-underdeclared');
      await expect(page.getByText(owed, { exact: true }).first()).toBeInViewport();
      await openFinding(page);
      await expect(page.getByText(finding.message)).toBeVisible();
      await page.getByText(`Evidencia (${finding.evidenceCount})`).click();
      await expect(page.getByText(finding.evidence[0].file).first()).toBeVisible();

      const pdf = await downloadedBy(page, () => button(page, 'Exportar PDF').click());
      expect(pdf.name).toBe(`${_id}.pdf`);
      expect(await pdfText(pdf.bytes)).toContain(owed);
    } finally {
      await server.stop();
    }
  });

  test('the same story needs no mouse', SLOW, async ({ launch, server, analyst }) => {
    const { page } = await launch(server.url);
    const press = async (target: Locator) => {
      await tabTo(page, target);
      await page.keyboard.press('Enter');
    };
    const type = async (label: string, text: string) => {
      await tabTo(page, page.getByLabel(label));
      await page.keyboard.type(text);
    };
    // Listening before the key is pressed keeps the system's own picker from opening.
    const chooser = page.waitForEvent('filechooser', { timeout: 0 });

    await type('Correo electrónico', analyst.email);
    await type('Contraseña', analyst.password);
    await page.keyboard.press('Enter');
    await press(link(page, 'Contribuyentes'));
    await press(button(page, 'Agregar contribuyente'));
    await type('RUT', taxpayer.rut);
    await type('Nombre o razón social', taxpayer.name);
    await page.keyboard.press('Enter');
    await expect(button(page, 'Agregar contribuyente')).toBeFocused();
    await press(link(page, taxpayer.name));

    await press(button(page, 'Elegir archivos'));
    await (await chooser).setFiles(pickerFiles(files));
    await expect(page.getByText(`${files.length} archivos guardados`)).toBeVisible();
    for (let back = 0; back < 2; back += 1) await page.keyboard.press('Shift+Tab');
    await press(button(page, 'Evaluar'));
    await expect(page.getByText('Evaluación lista')).toBeVisible();
    await expect(button(page, 'Evaluar')).toBeFocused();

    const pdf = await downloadedBy(page, () => press(button(page, 'Exportar PDF')));
    expect(await pdfText(pdf.bytes)).toContain(taxpayer.name);
    await press(firstFinding(page));
    await press(page.locator('summary').filter({ hasText: /^Evidencia/ }));
    await expect(page.getByText(/línea \d+/).first()).toBeVisible();
  });
});
