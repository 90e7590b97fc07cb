import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { startServer } from '../../support/server.ts';
import { namesList } from '../../support/small-files.ts';
import { scratchFolder } from '../../support/storage.ts';
import { expectAccessible } from '../support/accessible.ts';
import { signIn } from '../support/extension.ts';
import { button, dialog } from '../support/screen.ts';
import { SLOW } from '../support/slow.ts';

test(
  'an admin warned on Resumen adds a second folder, and a new installation is restored from it',
  SLOW,
  async ({ page }) => {
    const folder = scratchFolder();
    const [lost, replacement] = [await startServer(), await startServer({ env: { SERENO_SIGNUP: 'first' } })];
    try {
      const admin = await lost.signUp();
      await admin.addSubject('76900101-8', { name: 'Viña Ñirre SpA' });
      await lost.sql(`update risk_subjects set created_at = created_at - interval '4 days'`);
      await page.setViewportSize({ width: 360, height: 720 });
      await page.goto(lost.url);
      await signIn(page, admin);
      await page.getByRole('link', { name: 'Ver los respaldos' }).click();
      await button(page, 'Elegir una carpeta').click();
      await page.getByLabel('Ruta de la carpeta').fill(folder);
      await page.getByLabel('Tu contraseña').fill(admin.password);
      await button(page, 'Copiar ahí').click();
      const recoveryKey = await page.getByText(/^AGE-SECRET-KEY-1/).innerText({ timeout: 120_000 });
      await expect(page.getByText('Último respaldo comprobado')).toHaveCount(2);
      await expectAccessible(page, 'backups');
      await button(page, 'Ya la guardé').click();
      await expect(page.getByText(recoveryKey)).toBeHidden();

      await page.goto(replacement.url);
      await button(page, 'Restaurar un respaldo').click();
      await page.getByLabel('Archivo del respaldo').setInputFiles(join(folder, readdirSync(folder)[0]));
      await button(dialog(page), 'Restaurar').click();
      await expect(dialog(page)).toContainText('está cifrado');
      await expectAccessible(page, 'restore');
      await page.getByLabel('Clave de recuperación').fill(recoveryKey);
      await button(dialog(page), 'Restaurar').click();
      await button(dialog(page), 'Ingresar').click();
      await expect(button(page, 'Crear la primera cuenta')).toBeHidden();
      await signIn(page, admin);
      await page.getByRole('link', { name: 'Contribuyentes', exact: true }).first().click();
      await expect(page.getByRole('link', { name: 'Viña Ñirre SpA' })).toBeVisible();

      await page.goto(`${replacement.url}/configuracion?tab=respaldos`);
      const buffer = Buffer.from(namesList([[76_900_101, 'VIÑA ÑIRRE SPA']]));
      await page
        .getByLabel('Archivo de la nómina')
        .setInputFiles({ name: 'nombres.txt', mimeType: 'text/plain', buffer });
      await button(page, 'Importar la nómina').click();
      await expect(page.getByRole('progressbar')).toBeVisible();
      await expect(page.getByText(/1 contribuyente, importada el/)).toBeVisible();
    } finally {
      await Promise.all([lost.stop(), replacement.stop()]);
      rmSync(folder, { recursive: true });
    }
  },
);
