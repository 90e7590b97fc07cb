import { expect, type Page } from '@playwright/test';
import { rutFromBody } from '../../../lib/domain/rut.ts';
import { succeeded } from '../../support/client.ts';
import { uploadAll } from '../../support/invented-client.ts';
import { addInvented, monthsAgo, uploadInvented } from '../../support/invented-subjects.ts';
import { addSeller, monthOfSales } from '../../support/month-files.ts';
import { pdfText, spreadsheet } from '../../support/read-back.ts';
import { addColleague } from '../../support/runs.ts';
import { expectAccessible } from '../support/accessible.ts';
import { signIn } from '../support/extension.ts';
import { button, chooseFromMenu, dialog, downloadedBy, goTo, link, openFinding, section } from '../support/screen.ts';
import { inBothShells } from '../support/shells.ts';
import { SLOW } from '../support/slow.ts';

const rows = (page: Page) => page.locator('table[aria-label="Cierre del mes"] tbody tr');
const rowOf = (page: Page, name: string) => rows(page).filter({ hasText: name });

inBothShells((test) => {
  test('two members take three clients through a month', SLOW, async ({ app: { page }, analyst, server, browser }) => {
    test.slow();
    const bruno = await addColleague(server, analyst);
    const [alerce, boldo] = await Promise.all(
      ['Alerce SpA', 'Boldo Ltda.', 'Canelo SpA'].map(async (name, index) =>
        monthOfSales((await addSeller(analyst, rutFromBody(76_000_001 + index), { name })).rut),
      ),
    );
    await uploadAll(analyst, [
      ...alerce.registers(190_000),
      alerce.previousReturn,
      ...boldo.registers(380_000),
      boldo.previousReturnWithWages,
    ]);
    const other = await (await browser.newContext()).newPage();
    await other.goto(server.url);
    await signIn(other, bruno);
    for (const each of [page, other]) await goTo(each, 'Cierre');

    await expect(rows(page)).toContainText([
      /\$181\.000.*Listo para revisar/,
      'Borrador incompleto',
      'Faltan registros',
    ]);
    await button(page, '1 Faltan registros').click();
    await expect(rows(page)).toContainText(['Canelo']);
    await button(page, '3 Todos').click();

    for (const name of ['Alerce', 'Boldo']) await rowOf(page, name).getByRole('checkbox').check();
    await expectAccessible(page, 'Cierre');
    await button(page, 'Asignar').click();
    await dialog(page).getByLabel('Responsable').selectOption('Bruno Colega');
    await page.getByLabel('Teléfono del contacto').fill('123');
    await button(page, 'Aplicar').click();
    await expect(dialog(page).getByRole('alert')).toContainText('El teléfono no es válido');
    await expectAccessible(page, 'assignment');
    await page.getByLabel('Teléfono del contacto').fill('9 1234 5678');
    await button(page, 'Aplicar').click();
    await button(other, 'Mis clientes').click();
    await expect(rows(other)).toContainText(['Alerce', 'Boldo']);
    await expect(rows(other)).toHaveCount(2);

    await button(rowOf(other, 'Alerce'), 'Marcar revisado').click();
    await expect(rowOf(page, 'Alerce')).toContainText(/Revisado.*Bruno Colega, el 15-12-2026/);
    await button(rowOf(page, 'Alerce'), 'Avisar al cliente').click();
    await expect(page.getByLabel('Mensaje para el cliente')).toHaveValue(/\$181\.000 a más tardar el 21 de diciembre/);
    await expect(link(page, 'WhatsApp')).toHaveAttribute('href', /^https:\/\/wa\.me\/56912345678\?text=Hola/);
    await page.getByRole('checkbox', { name: 'Cliente avisado' }).click();
    await expect(dialog(page)).toContainText('Ana Lista, el 15-12-2026');
    await expectAccessible(page, 'month');
    await page.keyboard.press('Escape');

    await uploadAll(bruno, alerce.registers(380_000));
    await expect(rowOf(page, 'Alerce')).toContainText('Los registros cambiaron después de la revisión: paga $381.000');
    await button(rowOf(page, 'Alerce'), 'Marcar revisado').click();
    await expect(rowOf(page, 'Alerce')).toContainText('Al cliente se le avisó otro monto');
    await uploadAll(bruno, [alerce.filed(380_000), boldo.filed(380_000, { postponed: true })]);
    await button(rowOf(other, 'Alerce'), 'Marcar pagado').click();
    await expect(button(page, '1 Pagado')).toBeVisible();
    await expect(rowOf(page, 'Boldo')).toContainText(/\$20\.000.*Presentado.*Postergó \$361\.000/);

    succeeded(await analyst.delete(`/api/members/${bruno.userId}`));
    await expect(rowOf(page, 'Alerce')).toContainText('Sin responsable');
    const { name, bytes } = await downloadedBy(page, () => button(page, 'Excel').click());
    expect([name, (await spreadsheet(bytes)).Cierre.rows.length]).toEqual(['cierre-2026-11.xlsx', 3]);
    await page.getByLabel('Mes', { exact: true }).selectOption('octubre de 2026');
    await expect(rowOf(page, 'Alerce')).toContainText('Presentado');
    await other.context().close();
  });

  test(
    'a month goes from its registers to paid, with a register changed after each step',
    SLOW,
    async ({ app: { page }, analyst }) => {
      test.slow();
      const files = monthOfSales((await addSeller(analyst, rutFromBody(76_000_001), { name: 'Alerce SpA' })).rut);
      const sell = (debit: number) => uploadAll(analyst, files.registers(debit));
      const row = rowOf(page, 'Alerce');
      const message = page.getByLabel('Mensaje para el cliente');
      await goTo(page, 'Cierre');
      await expect(row).toContainText('Faltan registros');
      expect((await row.boundingBox()).y).toBeLessThan(300);
      await uploadAll(analyst, [files.previousReturn, ...files.registers(190_000)]);
      await button(row, 'Marcar revisado').click();
      await expect(row).toContainText(/\$181\.000.*Revisado/);

      await sell(380_000);
      await expect(row).toContainText('después de la revisión: paga $381.000, no $181.000');
      await button(row, 'Marcar revisado').click();
      await button(row, 'Avisar al cliente').click();
      await expect(message).toHaveValue(/Debe pagar \$381\.000/);
      await message.fill('Rosa: son $381.000.');
      await dialog(page).getByText('Responsable y contacto').click();
      await page.getByLabel('Nombre del contacto').fill('Rosa');
      await button(page, 'Aplicar').click();
      await expect(dialog(page)).toContainText('Conservamos tu texto');
      await page.getByRole('checkbox', { name: 'Cliente avisado' }).click();
      await expect(dialog(page)).toContainText(/Cliente avisadoAna Lista.*por \$381\.000/);

      await sell(570_000);
      await expect(dialog(page)).toContainText('Las cifras cambiaron');
      await expect(message).toHaveValue('Rosa: son $381.000.');
      await button(page, 'Usar el nuevo').click();
      await expect(message).toHaveValue(/Hola, Rosa[\s\S]*Debe pagar \$581\.000/);
      for (const name of ['Revisado', 'Cliente avisado']) await page.getByRole('checkbox', { name }).click();
      await expect(dialog(page)).toContainText(/Cliente avisadoAna Lista.*por \$581\.000Antes/);
      await button(dialog(page), 'Cerrar').click();
      await button(row, 'Marcar presentado').dblclick({ delay: 150 });
      await expect(button(row, 'Marcar pagado')).toBeEnabled();

      await sell(760_000);
      await expect(row).toContainText(/\$781\.000.*\$200\.000 de menos.*no tiene recargos hasta el 21-12-2026/);
      await expect(page.getByText('1 de 1 presentados')).toBeVisible();
      await button(row, 'Ver diferencia').click();
      await button(page, 'Ya se rectificó, por $781.000').click();
      await button(dialog(page), 'Cerrar').click();
      await button(row, 'Marcar pagado').click();
      await expect(row).toContainText(/\$0Pagado.*Se pagaron \$781\.000\./);

      await sell(950_000);
      await expect(row).toContainText('Se pagaron $781.000, y faltan $200.000.');
      await button(row, 'Ver diferencia').click();
      await expect(message).toHaveValue(/Se pagaron \$781\.000\. Aún debe pagar \$200\.000/);
      await page.getByLabel('Motivo para aceptar la diferencia').fill('La factura se anula.');
      await expectAccessible(page, 'difference');
      await page.keyboard.press('Escape');
      await button(row, 'Ver diferencia').click();
      await button(page, 'Aceptar la diferencia').click();
      await button(dialog(page), 'Cerrar').click();
      await expect(row).toContainText(
        /\$0Pagado, con diferencia.*Ana Lista aceptó la diferencia: «La factura se anula\.»/,
      );
    },
  );

  test('a finding goes from new to closed', SLOW, async ({ app: { page, open }, analyst }) => {
    test.slow();
    const subject = await addInvented(analyst, { seed: 41, faults: { 'sales-left-out': [monthsAgo(3)] } });
    await analyst.evaluate(subject.id);
    await open('/configuracion?tab=estudio');
    await page.getByLabel('Nombre del estudio').fill('Estudio Ñirre');
    await button(page, 'Guardar').click();
    await page.getByLabel('Archivo del logo').setInputFiles('public/icon/128.png');
    await expect(page.getByAltText('Logo del estudio')).toBeVisible();

    await open(`/contribuyentes/quickview/${subject.id}`);
    await openFinding(page);
    await expect(page.getByText(/^SeguimientoNuevo/)).toBeVisible();
    await button(page, 'Anotar avance').click();
    await page.getByLabel('Agregar una nota').fill('Pedí <b>las facturas</b>.');
    await page.keyboard.press('Escape');
    await button(page, 'Anotar avance').click();
    await page.getByLabel('Estado').selectOption('En revisión');
    await page.getByLabel('Responsable').selectOption('Ana Lista');
    await page.getByLabel('Fecha límite').fill('2026-12-14');
    await expectAccessible(page, 'follow-up');
    await button(dialog(page), 'Guardar').click();
    await button(page, 'Avisar al cliente').click();
    await expect(page.getByLabel('Mensaje para el cliente')).toHaveValue(/Se declaró menos IVA[\s\S]*Estudio Ñirre$/);
    await button(page, 'Marcar como avisado').click();
    await expect(page.locator('summary').getByText('Cliente avisado · venció el 14-12-2026')).toBeVisible();
    await expectAccessible(page, 'finding');
    const { name, bytes } = await downloadedBy(page, () => chooseFromMenu(page, 'PDF para el cliente'));
    expect(name).toMatch(new RegExp(`^informe-.+-${subject.rut}-2026-12-15\\.pdf$`));
    expect(await pdfText(bytes)).toContain('Estudio Ñirre');

    await goTo(page, 'Resumen');
    const workList = section(page, 'Quién te necesita hoy');
    await expect(workList).toContainText('Seguimiento vencido el 14-12-2026');
    await link(section(page, 'Mis seguimientos'), subject.name).click();
    await uploadInvented(analyst, { seed: 41 });
    await page.getByRole('button', { name: 'Evaluar', exact: true }).click();
    const past = section(page, 'Otros seguimientos');
    await past.getByText('Cerrado', { exact: true }).click();
    await expect(past).toContainText(/Pedí <b>las facturas<\/b>\..*Cerrado: el hallazgo se resolvió/);
  });
});
