import { expect } from '@playwright/test';
import { formatPesos } from '../../../lib/domain/pesos.ts';
import { yearAtHand } from '../../../lib/domain/yearly-returns.ts';
import { TODAY } from '../../support/clock.ts';
import { inventedClient } from '../../support/invented-client.ts';
import { pdfText, spreadsheet } from '../../support/read-back.ts';
import { fetched } from '../../support/runs.ts';
import { expectAccessible } from '../support/accessible.ts';
import { button, dialog, downloadedBy, dropFiles, goTo, link } from '../support/screen.ts';
import { inBothShells } from '../support/shells.ts';
import { SLOW } from '../support/slow.ts';

const YEAR = yearAtHand(TODAY) - 1;

inBothShells((test) => {
  test("a year's files become an estimate and a ticked board", SLOW, async ({ app: { page, open }, analyst }) => {
    const { rut, files } = inventedClient(81, {
      lastPeriod: `${YEAR}-12`,
      months: 12,
      documentsPerMonth: 6,
    });
    const { id } = await analyst.addSubject(rut, { name: 'Alerce SpA' });
    const estimate = () => fetched(analyst, `/api/risk-subjects/${id}/years/${YEAR}/estimate`);
    const type = async (code: string, value: string) => {
      await page.getByRole('textbox', { name: new RegExp(`^${code} `) }).fill(value);
      await button(page, `Guardar el código ${code}`).click();
      await expect(page.getByRole('textbox', { name: new RegExp(`^${code} `) })).toBeHidden();
    };
    await open(`/contribuyentes/quickview/${id}`);
    await expect(page.getByRole('heading', { name: 'Alerce SpA' })).toBeVisible();
    await dropFiles(page, files);
    await expect
      .poll(async () =>
        (await fetched(analyst, `/api/risk-subjects/${id}/years/${YEAR}`)).headlines.every(({ complete }) => complete),
      )
      .toBe(true);

    await open(`/cierre?mes=${YEAR}`);
    const row = page.locator('table[aria-label="Renta del año"] tbody tr');
    await link(row, 'Indicar régimen').click();
    await button(page, /Pro Pyme general/).click();
    const result = page.getByLabel('Resultado', { exact: true });
    await expect(result).toContainText('Estimación incompleta');
    await type('1411', '6.000.000');
    await type('1426', '0');
    await expect(result).toContainText('Estimación completa');
    const before = await estimate();
    await expect(result).toContainText(formatPesos(before.toPay));
    await type('1479', '2.000.000');
    await button(page, /^Aplicar: Incentivo/).click();
    await expect(button(page, /^Quitar: Incentivo/)).toBeVisible();
    const { toPay } = await estimate();
    expect(toPay).toBeLessThan(before.toPay);
    await expect(result).toContainText(formatPesos(toPay));
    await expectAccessible(page, 'the estimate');
    const pdf = await downloadedBy(page, () => button(page, 'Exportar PDF').click());
    expect(String(await pdfText(pdf.bytes))).toContain(formatPesos(toPay));

    await goTo(page, 'Cierre');
    await page.getByLabel('Mes', { exact: true }).selectOption(`Renta ${YEAR}`);
    await expect(row).toContainText(formatPesos(toPay));
    await button(page, /^1 Cambian su tasa de PPM/)
      .first()
      .click();
    await expect(row).toContainText('de 0,25% a 0,125%');
    await button(row, 'Marcar revisado').click();
    await button(row, 'Avisar al cliente').click();
    await expect(dialog(page).getByLabel('Mensaje para el cliente')).toHaveValue(
      new RegExp(formatPesos(toPay).replace('$', '\\$')),
    );
    for (const name of ['DJ 1948 presentada', 'Cliente avisado', 'F22 presentado', 'Pagado o sin pago']) {
      await dialog(page).getByRole('checkbox', { name }).click();
      await expect(dialog(page).getByRole('listitem').filter({ hasText: name })).toContainText(/, el \d/);
    }
    await expectAccessible(page, "a year's ticks");
    await page.keyboard.press('Escape');
    await expect(row).toContainText(/Pagado o sin pago.*DJ 1948 presentada/);
    await expectAccessible(page, 'Renta');
    const board = await downloadedBy(page, () => button(page, 'Excel').click());
    expect((await spreadsheet(board.bytes)).Cierre.rows).toMatchObject([{ Contribuyente: 'Alerce SpA', Pago: toPay }]);
  });
});
