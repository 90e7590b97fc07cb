import { expect } from '@playwright/test';
import { folios, SUPPLIER, salesCsv, salesName, zipOf } from '../../support/small-files.ts';
import { button, dialog, downloadedBy, dropFiles, goTo, link, section } from '../support/screen.ts';
import { inBothShells } from '../support/shells.ts';

const RUT = '76900101-8';

const bookOf = (month: string, ...numbers: number[]) =>
  [
    'Clase;Corr;Día;Quién;Base;Impto;Suma',
    ...numbers.map((folio) => `V1;${folio};04/${month}/2026;${SUPPLIER};10.000;1.900;11.900`),
    '',
  ].join('\n');

inBothShells((test) => {
  test('a layout is taught once, and its next month shows the invoice that the book lacks', async ({
    app: { page, open },
    analyst,
  }) => {
    const { id } = await analyst.addSubject(RUT, { name: 'Viña Ñirre' });
    await open(`/contribuyentes/quickview/${id}`);
    await link(page, 'Libro y registro').click();
    await expect(page.getByText('Aún no hay un libro que comparar')).toBeVisible();

    const archive = zipOf({
      [salesName(RUT)]: salesCsv(folios(11, 12, 13)),
      [`libros/${RUT} 2026-04.csv`]: bookOf('04', 9, 10),
    });
    await dropFiles(page, [{ name: 'cliente.zip', bytes: archive }]);
    await button(page, 'Enseñar el formato').click();
    const columns = {
      'Tipo de documento': 'Clase',
      Folio: 'Corr',
      Fecha: 'Día',
      RUT: 'Quién',
      Neto: 'Base',
      IVA: 'Impto',
      Total: 'Suma',
    };
    for (const [field, label] of Object.entries(columns))
      await dialog(page).getByLabel(field, { exact: true }).selectOption({ label });
    await expect(button(page, 'Guardar y subir')).toBeDisabled();
    await page.getByLabel('«V1», en 2 filas').selectOption('Factura electrónica (33)');
    await expect(dialog(page).getByRole('status')).toContainText('IVA $3.800');
    await page.getByLabel('Nombre del formato').fill('Contable del sur');
    const resent = page.waitForResponse(/query\/upload$/);
    await button(page, 'Guardar y subir').click();
    expect((await (await resent).json()).files).toMatchObject([{ outcome: 'stored', periods: ['2026-04'] }]);
    await expect(page.getByText('2 archivos guardados')).toBeVisible();

    await dropFiles(page, [{ name: `${RUT} 2026-05.csv`, bytes: bookOf('05', 11, 13) }]);
    await expect(page.getByText('3 archivos guardados', { exact: true })).toBeVisible();
    await expect(page.getByRole('list', { name: 'Diferencias' }).getByRole('listitem')).toHaveText([
      /Factura electrónica 12Solo en el registro/,
    ]);
    expect((await downloadedBy(page, () => button(page, 'Exportar Excel').click())).name).toContain(
      'libro-ventas-2026-05',
    );

    await goTo(page, 'Configuración');
    await page.getByRole('tab', { name: 'Fuentes' }).click();
    await expect(section(page, 'Formatos enseñados')).toContainText('«Impto» es IVA');
    await button(page, 'Quitar Contable del sur').click();
    await button(dialog(page), 'Quitar').click();
    await expect(section(page, 'Formatos enseñados')).toContainText('Aún no hay ninguno');
  });
});
