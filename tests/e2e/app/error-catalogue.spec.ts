import { expect } from '@playwright/test';
import { filesOf } from '../../../server/tax/invented/index.ts';
import { addInvented, invented, owing } from '../../support/invented-subjects.ts';
import { signIn } from '../support/extension.ts';
import {
  addByRut,
  answerWith,
  button,
  chooseFromMenu,
  dialog,
  downloadedBy,
  dropFiles,
  failUntilRetried,
  goTo,
  link,
  openSection,
  pickFiles,
  rowsOf,
  toastWith,
} from '../support/screen.ts';
import { inBothShells } from '../support/shells.ts';
import { SLOW } from '../support/slow.ts';

const RUT = '76900101-8';
const REFUSAL = { message: 'El servidor tiene sus razones.', code: 'refused' };

inBothShells((test) => {
  test('a wrong password is refused, and what was typed stays', async ({ launch, server, analyst }) => {
    const { page } = await launch(server.url);
    await page.getByLabel('Correo electrónico').fill(analyst.email);
    await page.getByLabel('Contraseña').fill('no-es-esta');
    await button(page, 'Iniciar sesión').click();
    await expect(page.getByRole('alert')).toHaveText('Usuario o contraseña incorrectos');
    await expect(page.getByLabel('Correo electrónico')).toHaveValue(analyst.email);
    await signIn(page, analyst);
  });

  test('adding says why it could not, and keeps the form', async ({ app: { page }, analyst }) => {
    await analyst.addSubject(RUT, { name: 'Ya Está SpA' });
    await goTo(page, 'Contribuyentes');
    const alert = dialog(page).getByRole('alert');
    const save = async (rut: string) => {
      await page.getByLabel('RUT').fill(rut);
      await button(page, 'Guardar').click();
    };

    await addByRut(page, '76.900.101-7', 'Nombre escrito');
    await expect(alert).toHaveText('El dígito verificador del RUT 76.900.101-7 no corresponde.');

    const restore = await answerWith(page, 'POST', /risk-subjects$/, 200, { name: 'sin id' });
    await save('76.900.100-k');
    await expect(alert).toHaveText('Respuesta inválida del servidor.');
    await restore();

    const restoreAgain = await answerWith(page, 'POST', /risk-subjects$/, 500, REFUSAL);
    await save('76900100-K');
    await expect(alert).toHaveText('Ocurrió un error al crear al contribuyente.');
    await restoreAgain();

    await save('76.900.101−8');
    await expect(alert).toContainText('ya está');
    await expect(page.getByLabel('Nombre o razón social')).toHaveValue('Nombre escrito');
    await button(alert, 'Abrir').click();
    await expect(page.getByRole('heading', { name: 'Ya Está SpA' })).toBeVisible();
  });

  test('no file, a CSV over 2 MB and a file of another kind spoil nothing', async ({
    app: { page, open },
    analyst,
  }) => {
    const taxpayer = invented({ seed: 2 });
    const subject = await analyst.addSubject(taxpayer.rut);
    await open(`/contribuyentes/quickview/${subject.id}`);
    await expect(button(page, 'Elegir archivos')).toBeVisible();

    await pickFiles(page, []);
    await expect(toastWith(page, 'No se ha seleccionado un archivo')).toBeVisible();

    await dropFiles(page, [
      { name: 'enorme.csv', bytes: 'x'.repeat(2_097_153) },
      { name: 'error.csv', bytes: '<!doctype html><html><body>Su sesión expiró</body></html>' },
      filesOf(taxpayer)[0],
    ]);
    await expect(page.getByText('1 archivo guardado · 2 rechazados')).toBeVisible();
    await expect(page.getByText(/supera el máximo de 2 MB.*ZIP/)).toBeVisible();
    await expect(page.getByRole('listitem').filter({ hasText: 'error.csv' })).toContainText('página web');
    expect((await analyst.get(`/api/query/risk-subject?id=${subject.id}`)).body.total).toBe(1);
  });

  test('credentials: saved, refused, and failed', SLOW, async ({ app: { page, open }, analyst }) => {
    const subject = await analyst.addSubject(RUT);
    await open(`/contribuyentes/quickview/${subject.id}?tab=ficha`);
    const update = async () => {
      await page.getByLabel('Clave tributaria').fill('clave-inventada');
      await button(page, 'Actualizar credenciales').click();
    };

    await update();
    await expect(toastWith(page, 'Credenciales actualizadas correctamente.')).toBeVisible();
    await expect(page.getByText('Clave sin probar')).toBeVisible();
    await expect(page.getByRole('status').filter({ hasText: 'Fuentes en línea' })).toBeVisible();
    await expect(page.getByLabel('Clave tributaria')).toHaveValue('');
    expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain('clave-inventada');

    await answerWith(page, 'PATCH', /update-credentials$/, 400, REFUSAL);
    await update();
    await expect(toastWith(page, REFUSAL.message)).toBeVisible();

    await answerWith(page, 'PATCH', /update-credentials$/, 500);
    await update();
    await expect(toastWith(page, 'Ocurrió un error inesperado al actualizar las credenciales.')).toBeVisible();
  });

  test('deleting: refused, failed, and done', async ({ app: { page }, analyst }) => {
    await analyst.addSubject(RUT, { name: 'Por Borrar SpA' });
    await goTo(page, 'Contribuyentes');
    await chooseFromMenu(page, 'Eliminar', 'Acciones de 76.900.101-8');
    const confirm = button(dialog(page), 'Eliminar');

    for (const [status, reply, message] of [
      [409, REFUSAL, REFUSAL.message],
      [500, {}, 'Ocurrió un error al eliminar el contribuyente'],
    ] as const) {
      const restore = await answerWith(page, 'DELETE', /risk-subjects\/[^/]+$/, status, reply);
      await confirm.click();
      await expect(toastWith(page, message)).toBeVisible();
      await restore();
    }

    await confirm.click();
    await expect(toastWith(page, 'Contribuyente eliminado exitosamente')).toBeVisible();
    await expect(page.getByText('Tu cartera está vacía')).toBeVisible();
    expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain('Por Borrar');
  });

  test('a run that cannot start says why', SLOW, async ({ app: { page, open }, analyst }) => {
    await open(`/contribuyentes/quickview/${(await analyst.addSubject(RUT)).id}`);
    await answerWith(page, 'POST', /pipelines$/, 403, REFUSAL);
    await button(page, 'Evaluar').click();
    await expect(toastWith(page, REFUSAL.message)).toBeVisible();

    await answerWith(page, 'POST', /pipelines$/, 500);
    await button(page, 'Evaluar').click();
    await expect(toastWith(page, 'Ocurrió un error inesperado.')).toBeVisible();
  });

  test('failed lists, trends and exports offer a retry, never a zero', SLOW, async ({ app: { page }, analyst }) => {
    const subject = await addInvented(analyst, owing(3));
    await analyst.evaluate(subject.id);
    async function failsThenRecovers(path: RegExp, show: () => Promise<unknown>, what: string, misleading: string) {
      await failUntilRetried(page, path);
      await show();
      const notice = page.getByRole('alert').filter({ hasText: `No pudimos cargar ${what}.` });
      await expect(notice).toBeVisible();
      await expect(page.getByText(misleading)).toHaveCount(0);
      await button(notice, 'Reintentar').click();
      await expect(notice).toBeHidden();
    }

    await failsThenRecovers(/query\/list$/, () => goTo(page, 'Historial'), 'los archivos', 'Aún no hay archivos');
    await failsThenRecovers(
      /risk-subjects$/,
      () => goTo(page, 'Contribuyentes'),
      'la cartera',
      'Tu cartera está vacía',
    );
    await link(rowsOf(page), subject.name).click();
    await failsThenRecovers(/trends$/, () => openSection(page, 'Tendencias'), 'las tendencias', '0 fallidas');
    await expect(page.getByText('0 fallidas')).toBeVisible();

    const restore = await answerWith(page, 'GET', /pipelines\/export/, 500);
    await button(page, 'Exportar PDF').click();
    const failure = toastWith(page, 'No pudimos exportar.');
    // A toast under the pointer does not time out.
    await failure.hover();
    await restore();
    expect((await downloadedBy(page, () => button(failure, 'Reintentar').click())).name).toMatch(/\.pdf$/);
  });

  test('an unknown path shows the not-found page, with no layout', async ({ app: { page, open } }) => {
    await open('/no/existe');
    await expect(page.getByRole('heading')).toHaveText('Página no encontrada');
    await expect(page.getByText('La página que estás buscando no existe o ha sido movida.')).toBeVisible();
    await expect(page.getByText('Page not found: /no/existe')).toBeVisible();
    await expect(page.getByRole('navigation')).toHaveCount(0);
    await link(page, 'Ir al inicio').click();
    await expect(page.getByRole('heading', { name: 'Resumen' })).toBeVisible();
  });
});
