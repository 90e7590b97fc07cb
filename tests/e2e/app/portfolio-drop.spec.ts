import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { zipSync } from 'fflate';
import { formatPesos } from '../../../lib/domain/pesos.ts';
import { formatRut } from '../../../lib/domain/rut.ts';
import { filesOf } from '../../../server/tax/invented/index.ts';
import { addInvented, invented, owing } from '../../support/invented-subjects.ts';
import { fetched } from '../../support/runs.ts';
import { answerWith, button, chooseFromMenu, dialog, dropFiles, goTo, pickFiles, rowsOf } from '../support/screen.ts';
import { inBothShells } from '../support/shells.ts';
import { SLOW } from '../support/slow.ts';

const salesFile = (taxpayer) => filesOf(taxpayer).find(({ name }) => /^RCV_VENTA_/.test(name));

inBothShells((test) => {
  test('a ZIP of several taxpayers ends with each one evaluated', async ({ app: { page }, analyst }) => {
    const taxpayers = [invented(owing(11)), invented({ seed: 12 }), invented(owing(13))];
    await analyst.addSubject(taxpayers[0].rut);
    const entries = taxpayers.flatMap((taxpayer) =>
      filesOf(taxpayer).map(({ name, bytes }) => [`clientes/${name}`, bytes]),
    );

    await goTo(page, 'Contribuyentes');
    await page.getByLabel('Buscar en la cartera').fill('una búsqueda de ayer');
    await dropFiles(page, [{ name: 'cartera.zip', bytes: zipSync(Object.fromEntries(entries)) }]);
    await expect(dialog(page)).toContainText('2 contribuyentes aún no están en tu cartera');
    await button(page, 'Agregar 2 y subir sus archivos').click();
    await expect(dialog(page).getByRole('status')).toHaveText(`${entries.length} archivos guardados`);
    await button(page, 'Evaluar 3 clientes').click();

    await expect(page.getByText('3 evaluaciones listas.')).toBeVisible();
    const { riskSubjects } = await fetched(analyst, '/api/risk-subjects');
    expect(riskSubjects.map(({ assessment }) => assessment.exposure > 0).sort()).toEqual([false, true, true]);
    for (const { rut, assessment } of riskSubjects)
      await expect(rowsOf(page).filter({ hasText: formatRut(rut) })).toContainText(formatPesos(assessment.exposure));
  });

  test(
    'a client deleted meanwhile leaves the drop, and the rest are evaluated',
    SLOW,
    async ({ app: { page }, analyst }) => {
      const taxpayers = [18, 19].map((seed) => invented({ seed, months: 1 }));
      const [gone] = await Promise.all(taxpayers.map(({ rut }) => analyst.addSubject(rut)));
      await dropFiles(page, taxpayers.map(salesFile));
      await expect(button(page, 'Evaluar 2 clientes')).toBeVisible();
      await analyst.delete(`/api/risk-subjects/${gone.id}`);
      await button(page, 'Evaluar 1 cliente').click();
      await expect(page.getByText('1 evaluación lista.')).toBeVisible();
    },
  );

  test('a folder goes in whole, without the files of the system', async ({ app: { page }, analyst }, { outputDir }) => {
    const taxpayer = invented({ seed: 14, months: 1 });
    await analyst.addSubject(taxpayer.rut);
    const files = filesOf(taxpayer);
    mkdirSync(join(outputDir, 'descargas/2026'), { recursive: true });
    for (const { name, bytes } of [...files, { name: '.DS_Store', bytes: 'x' }])
      writeFileSync(join(outputDir, 'descargas/2026', name), bytes);

    await goTo(page, 'Contribuyentes');
    await button(page, 'Subir archivos').click();
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(dialog(page), 'Carpeta').click()]);
    await chooser.setFiles(join(outputDir, 'descargas'));
    await expect(dialog(page).getByRole('status')).toHaveText(`${files.length} archivos guardados`);
  });

  test(
    'a renamed file gets short questions, and a shorter one asks before replacing',
    SLOW,
    async ({ app: { page }, analyst }) => {
      const taxpayer = invented({ seed: 15, months: 1 });
      const subject = await analyst.addSubject(taxpayer.rut, { name: taxpayer.name });
      const sales = salesFile(taxpayer);
      const status = dialog(page).getByRole('status');

      await dropFiles(page, [{ name: 'ventas.csv', bytes: sales.bytes }]);
      await page.getByLabel('Contribuyente de ventas.csv').selectOption(subject.id);
      await button(page, 'Confirmar').click();
      await expect(page.getByLabel('Período de ventas.csv')).toHaveValue(taxpayer.months[0].period);
      await button(page, 'Confirmar').click();
      await expect(status).toHaveText('1 archivo guardado');

      await button(page, 'Limpiar').click();
      const firstRows = Buffer.from(sales.bytes).toString('latin1').split('\n').slice(0, 3).join('\n');
      const shorter = { name: sales.name, bytes: Buffer.from(firstRows, 'latin1') };
      await pickFiles(page, [shorter]);
      await button(page, 'Confirmar').click();
      await expect(status).toHaveText('1 descartado');
      await button(page, 'Limpiar').click();
      await pickFiles(page, [shorter, { name: 'notas.txt', bytes: 'Llamar el lunes' }]);
      await page.getByLabel(`Qué hacer con ${sales.name}`).selectOption('Reemplazarlo por este');
      await button(page, 'Confirmar').click();
      await expect(status).toHaveText('1 archivo guardado · 1 reemplazó al anterior · 1 rechazado');
      await expect(dialog(page).getByText('Reemplaza lo anterior.')).toBeVisible();
      await button(page, 'Evaluar 1 cliente').click();
      await button(page, 'Subir archivos').click();
      await expect(status).toHaveText('1 rechazado');
      const { queries } = await fetched(analyst, `/api/query/risk-subject?id=${subject.id}`);
      expect(queries.map(({ replaced }) => replaced)).toEqual([false, true]);
    },
  );

  test(
    'files that the server could not take are sent again with one click',
    SLOW,
    async ({ app: { page }, analyst }) => {
      const taxpayer = invented({ seed: 17, months: 1 });
      await analyst.addSubject(taxpayer.rut);
      const files = filesOf(taxpayer);
      const restore = await answerWith(page, 'POST', /query\/upload$/, 507, { message: 'El disco está lleno.' });
      await dropFiles(page, files);
      await expect(dialog(page).getByRole('alert')).toContainText(
        `${files.length} archivos quedaron sin subir. El disco está lleno.`,
      );
      await restore();
      await button(dialog(page), 'Reintentar').click();
      await expect(dialog(page).getByRole('status')).toHaveText(`${files.length} archivos guardados`);
    },
  );

  test(
    'a list of RUTs, pasted or uploaded, is screened and added at once',
    SLOW,
    async ({ app: { page }, analyst }) => {
      const client = await addInvented(analyst, { seed: 16 });
      const [supplier] = (await analyst.evaluate(client.id)).riskAssessment.mainSuppliers;
      await goTo(page, 'Contribuyentes');

      await chooseFromMenu(page, 'Revisar una lista de RUT');
      await page
        .getByLabel('Lista de RUT')
        .fill(`RUT\tNombre\n${client.rut}\n${supplier.rut}\tProveedor Pegado\n76.900.101-7`);
      await button(dialog(page), 'Revisar').click();
      await expect(dialog(page).getByRole('status')).toHaveText('1 nuevo · 1 en tu cartera · 1 no válido');
      await expect(dialog(page)).toContainText(`Le compra ${client.name}`);
      await button(page, 'Agregar 1 a la cartera').click();
      await expect(dialog(page).getByRole('status')).toContainText('2 en tu cartera');
      await button(dialog(page), 'Cerrar').click();
      await expect(rowsOf(page).filter({ hasText: 'Proveedor Pegado' })).toBeVisible();

      await dropFiles(page, [
        { name: 'clientes.csv', bytes: 'RUT;Nombre\n76.900.101-8;Uno SpA\n76.900.100-K;Dos SpA\n' },
      ]);
      await button(page, 'Revisar la lista').click();
      await button(page, 'Agregar 2 a la cartera').click();
      await expect(rowsOf(page)).toHaveCount(4);
    },
  );
});
