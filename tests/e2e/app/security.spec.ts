import { expect, type Page } from '@playwright/test';
import { succeeded } from '../../support/client.ts';
import { addColleague } from '../../support/runs.ts';
import { codeFor, turnOnSecondFactor } from '../../support/second-factor.ts';
import { signIn } from '../support/extension.ts';
import { button, chooseFromMenu, dialog, goTo, link, section } from '../support/screen.ts';
import { inBothShells, webTest } from '../support/shells.ts';
import { SLOW } from '../support/slow.ts';

async function typeCode(page: Page, code: string, action: string) {
  await page.getByLabel('Código de verificación').fill(code);
  await button(page, action).last().click();
}

inBothShells((test) => {
  test(
    'a member sets up the second factor that the firm requires, and signs in with it',
    SLOW,
    async ({ launch, server, analyst }) => {
      const member = await addColleague(server, analyst);
      await turnOnSecondFactor(analyst);
      succeeded(await analyst.patch('/api/settings', { requiresSecondFactor: true }));
      const { page } = await launch(server.url);
      await signIn(page, member);
      await button(page, 'Activar la verificación').click();
      await page.getByLabel('Contraseña').fill(member.password);
      await button(page, 'Continuar').click();
      await expect(page.getByAltText('Código QR')).toBeVisible();
      const secret = await dialog(page).locator('code').textContent();
      await typeCode(page, codeFor(secret), 'Activar');
      await expect(dialog(page).getByRole('listitem')).toHaveCount(10);
      await button(page, 'Ya los guardé').click();
      await expect(page.getByRole('heading', { name: 'Resumen' })).toBeVisible();

      await button(page, 'Cerrar sesión').click();
      await page.getByLabel('Correo electrónico').fill(member.email);
      await page.getByLabel('Contraseña').fill(member.password);
      await button(page, 'Iniciar sesión').click();
      await typeCode(page, codeFor(secret, 5), 'Iniciar sesión');
      await expect(page.getByRole('alert')).toContainText('El código no es correcto');
      await typeCode(page, codeFor(secret, 1), 'Iniciar sesión');
      await goTo(page, 'Configuración');
      await page.getByRole('tab', { name: 'Seguridad' }).click();
      await expect(section(page, 'Verificación en dos pasos')).toContainText('10 códigos');
      await expect(section(page, 'Tus sesiones')).toContainText('Esta sesión');
    },
  );
});

webTest(
  "an admin makes and revokes a key, and a member's reset link works",
  SLOW,
  async ({ app: { page, open }, server, analyst }) => {
    const member = await addColleague(server, analyst);
    await page.setViewportSize({ width: 360, height: 800 });
    await open('/configuracion?tab=integraciones');
    await page.getByLabel('Nombre de la llave').fill('Asistente');
    await button(page, 'Crear llave').click();
    const program = Object.assign(server.anonymous(), {
      token: await page.getByLabel('Texto de la llave').inputValue(),
    });
    succeeded(await program.get('/api/risk-subjects'));
    await button(page, 'Revocar').click();
    await button(dialog(page), 'Revocar').click();
    await expect(page.getByText('No tienes llaves.')).toBeVisible();
    expect((await program.get('/api/risk-subjects')).status).toBe(401);

    await page.getByRole('tab', { name: 'Equipo' }).click();
    await chooseFromMenu(page, 'Enlace para cambiar su contraseña');
    const resetLink = await page.getByLabel('Enlace para su contraseña').inputValue();
    await page.goto(resetLink);
    await button(page, 'Cerrar sesión y usar el enlace').click();
    await page.getByLabel('Contraseña nueva').fill('una-nueva-distinta');
    await button(page, 'Cambiar contraseña').click();
    await expect(page.getByText('Tu contraseña cambió.')).toBeVisible();
    await signIn(page, { email: member.email, password: 'una-nueva-distinta' });
    await expect(link(page, 'Contribuyentes').first()).toBeVisible();
  },
);
