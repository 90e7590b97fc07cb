import { expect } from '@playwright/test';
import { formatPesos } from '../../../lib/domain/pesos.ts';
import { addInvented, owing } from '../../support/invented-subjects.ts';
import { addColleague, fetched } from '../../support/runs.ts';
import { signIn } from '../support/extension.ts';
import {
  answerWith,
  button,
  chooseFromMenu,
  dialog,
  goTo,
  link,
  rowsOf,
  section,
  toastWith,
} from '../support/screen.ts';
import { inBothShells } from '../support/shells.ts';
import { SLOW } from '../support/slow.ts';

inBothShells((test) => {
  test('routes are guarded, and login returns to the page asked for', SLOW, async ({ launch, server, analyst }) => {
    const { page, open, route } = await launch(server.url);
    for (const path of [
      '/dashboard',
      '/contribuyentes',
      '/contribuyentes/quickview/uno',
      '/configuracion',
      '/historial',
    ]) {
      await open(path);
      await expect(button(page, 'Iniciar sesión')).toBeVisible();
      await expect(page.getByRole('navigation')).toHaveCount(0);
    }
    await signIn(page, analyst);
    await expect.poll(route).toBe('/historial');

    const refused = ['https://otro.example/', '//otro.example', 'javascript:alert(1)'];
    for (const path of ['/', '/login', ...refused.map((target) => `/login?redirect=${encodeURIComponent(target)}`)]) {
      await open(path);
      await expect.poll(route).toBe('/dashboard');
    }
  });

  test(
    'offline it shows the last data and its date, then catches up',
    SLOW,
    async ({ app: { page }, analyst, server }) => {
      const subject = await addInvented(analyst, owing(41));
      const owed = formatPesos((await analyst.evaluate(subject.id)).result.exposure);
      await goTo(page, 'Contribuyentes');
      await expect(rowsOf(page)).toContainText([owed]);

      await server.kill();
      try {
        await expect(
          page.getByText(/Sin conexión con el servidor\. Ves los datos del \d\d-\d\d-\d{4} \d\d:\d\d/),
        ).toBeVisible();
        await expect(rowsOf(page)).toContainText([owed]);
      } finally {
        await server.restart();
      }
      await expect(page.getByText('Sin conexión con el servidor.')).toBeHidden();
      await analyst.patch('/api/risk-subjects/update', { id: subject.id, name: 'Otro Nombre' });
      await analyst.evaluate(subject.id);
      await expect(rowsOf(page)).toContainText(['Otro Nombre']);
    },
  );

  test(
    'the last data paints with no answer from the server, until logout clears it',
    SLOW,
    async ({ app: { page, open, route }, analyst, server }) => {
      await analyst.addSubject('76900101-8', { name: 'Dato Reservado SpA' });
      await goTo(page, 'Contribuyentes');
      await expect(link(page, 'Dato Reservado')).toBeVisible();
      await page.route(/\/api\/risk-subjects/, () => {});
      await open('/contribuyentes');
      await expect(link(page, 'Dato Reservado')).toBeVisible();
      await page.unrouteAll({ behavior: 'ignoreErrors' });
      const stored = () => page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
      expect(await stored()).not.toMatch(/eyJ[\w-]+\./);

      await button(page, 'Cerrar sesión').click();
      await expect.poll(route).toBe('/login');
      await expect.poll(stored).not.toMatch(/Reservado|estudio\.example/);
      await signIn(page, await server.signUp());
      await goTo(page, 'Contribuyentes');
      await expect(page.getByText('Tu cartera está vacía')).toBeVisible();
    },
  );

  test('a first sign-up from another machine asks for the setup token', async ({ launch, server }) => {
    const { page, open } = await launch(server.url);
    await answerWith(page, 'GET', /auth\/setup$/, 200, { signup: 'first', needsSetupToken: true });
    await open('/login');
    await button(page, 'Crear la primera cuenta').click();
    await expect(page.getByLabel('Código de instalación')).toBeEditable();
    await button(page, 'Ya tengo una cuenta').click();
    await expect(button(page, 'Iniciar sesión')).toBeVisible();
  });

  test(
    'an invitation link joins the workspace, as a member',
    SLOW,
    async ({ app: { page, open }, analyst, server }) => {
      await analyst.addSubject('76900101-8', { name: 'Compartida SpA' });
      await open('/configuracion?tab=equipo');
      await page.getByLabel('Rol').selectOption('admin');
      await button(page, 'Crear enlace').click();
      const revoked = await page.getByLabel('Enlace de invitación').inputValue();
      await page.getByLabel('Rol').selectOption('member');
      await expect(page.getByLabel('Enlace de invitación')).toBeHidden();
      await button(page.getByRole('listitem').filter({ hasText: 'Invitación de administrador' }), 'Anular').click();
      await expect(page.getByText('No hay invitaciones sin usar.')).toBeVisible();
      await button(page, 'Crear enlace').click();
      const invitation = await page.getByLabel('Enlace de invitación').inputValue();
      expect(invitation).toContain(`${server.url}/login?invitation=`);
      await open(invitation.slice(server.url.length));
      await expect(page.getByText(`Ya iniciaste sesión como ${analyst.email}`)).toBeVisible();
      await button(page, 'Cerrar sesión y usar el enlace').click();
      await expect(button(page, 'Crear cuenta')).toBeVisible();

      await open(revoked.slice(server.url.length));
      await expect(page.getByText('La invitación venció, fue anulada o ya se usó.')).toBeVisible();
      await expect(page.getByText('sereno reset-password')).toBeVisible();
      await expect(page.getByLabel('Nombre')).toBeHidden();

      await open(invitation.slice(server.url.length));
      await expect(page.getByText('Te invitaron como analista.')).toBeVisible();
      await page.getByLabel('Nombre').fill('Bruno Colega');
      await page.getByLabel('Correo electrónico').fill(`bruno-${analyst.email}`);
      await page.getByLabel('Contraseña').fill('corta');
      await button(page, 'Crear cuenta').click();
      await expect(page.getByRole('alert')).toContainText('al menos 8 caracteres');
      await page.getByLabel('Contraseña').fill(analyst.password);
      await button(page, 'Crear cuenta').click();
      await expect(link(page, 'Compartida SpA')).toBeVisible();
      await open('/configuracion?tab=fuentes');
      await expect(page.getByRole('switch', { name: 'Fuentes en línea' })).toBeDisabled();
      await expect(page.getByRole('tab', { name: 'Auditoría' })).toHaveCount(0);
    },
  );

  test('an admin changes the settings', SLOW, async ({ app: { page, open }, analyst, server }) => {
    await addColleague(server, analyst);
    const tab = (name: string) => page.getByRole('tab', { name }).click();
    await goTo(page, 'Configuración');

    await expect(page.locator('html')).not.toHaveClass('dark');
    await page.getByRole('switch', { name: 'Modo oscuro' }).click();
    await open('/configuracion');
    await expect(page.locator('html')).toHaveClass('dark');

    await page.getByLabel('Notificaciones').selectOption('Sin montos');
    await expect.poll(async () => (await fetched(analyst, '/api/account')).notifications).toBe('no-amounts');

    await tab('Fuentes');
    await page.getByLabel('Frecuencia').selectOption('Cada semana');
    await expect.poll(async () => (await fetched(analyst, '/api/settings')).monitoring).toBe('weekly');

    await tab('Parámetros');
    const rates = section(page, 'Tasa de IVA (%)');
    await rates.getByText('Agregar un valor').click();
    await rates.getByLabel('Mes').fill('2027-01');
    await rates.getByLabel('Tasa, en %').fill('29');
    await rates.getByLabel('Fuente').fill('Ley inventada');
    await button(rates, 'Agregar').click();
    await expect(dialog(page)).toContainText('mucho más de lo habitual');
    await button(dialog(page), 'Agregar de todos modos').click();
    await button(rates, 'Quitar el valor de 2027-01').click();
    await button(dialog(page), 'Quitar').click();
    await expect(rates).toContainText('Último: 19,');

    await tab('Equipo');
    await chooseFromMenu(page, 'Quitar del equipo');
    await button(dialog(page), 'Quitar').click();
    await expect(section(page, 'Integrantes').getByRole('listitem')).toHaveCount(1);
    await tab('Estudio');
    await expect(section(page, 'Uso')).toContainText('Integrantes 1, sin límite');
    await tab('Auditoría');
    await expect(page.getByText('Quitó a un integrante')).toBeVisible();

    await tab('Seguridad');
    await page.getByLabel('Contraseña actual').fill(analyst.password);
    await page.getByLabel('Contraseña nueva').fill('otro-secreto-largo');
    await button(page, 'Cambiar contraseña').click();
    await expect(toastWith(page, 'Contraseña cambiada.')).toBeVisible();
    expect((await analyst.login(analyst.email, 'otro-secreto-largo')).status).toBe(200);
  });
});
