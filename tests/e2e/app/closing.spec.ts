import { expect, type Page } from '@playwright/test';
import { rutFromBody } from '../../../lib/domain/rut.ts';
import { succeeded } from '../../support/client.ts';
import { uploadAll } from '../../support/invented-client.ts';
import { addInvented, monthsAgo, uploadInvented } from '../../support/invented-subjects.ts';
import { monthOfSales } from '../../support/month-files.ts';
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
        monthOfSales((await analyst.addSubject(rutFromBody(76_000_001 + index), { name })).rut),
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
    await expect(button(page, '2 Pagado o postergado')).toBeVisible();

    succeeded(await analyst.delete(`/api/members/${bruno.userId}`));
    await expect(rowOf(page, 'Alerce')).toContainText('Sin responsable');
    const { name, bytes } = await downloadedBy(page, () => button(page, 'Excel').click());
    expect([name, (await spreadsheet(bytes)).Cierre.rows.length]).toEqual(['cierre-2026-11.xlsx', 3]);
    await page.getByLabel('Mes', { exact: true }).selectOption('octubre de 2026');
    await expect(rowOf(page, 'Alerce')).toContainText('Presentado');
    await other.context().close();
  });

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
    await page.getByLabel('Estado').selectOption('En revisión');
    await page.getByLabel('Responsable').selectOption('Ana Lista');
    await page.getByLabel('Fecha límite').fill('2026-12-14');
    await page.getByLabel('Agregar una nota').fill('Pedí <b>las facturas</b>.');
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
    await link(workList, subject.name).click();
    await uploadInvented(analyst, { seed: 41 });
    await page.getByRole('button', { name: 'Evaluar', exact: true }).click();
    const past = section(page, 'Otros seguimientos');
    await past.getByText('Cerrado', { exact: true }).click();
    await expect(past).toContainText(/Pedí <b>las facturas<\/b>\..*Cerrado: el hallazgo se resolvió/);
  });
});
