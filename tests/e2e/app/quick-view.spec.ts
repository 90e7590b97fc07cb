import { expect } from '@playwright/test';
import { formatPesos } from '../../../lib/domain/pesos.ts';
import { addInvented, monthsAgo, owing } from '../../support/invented-subjects.ts';
import { fetched } from '../../support/runs.ts';
import { test as withHeldRuns } from '../extension/held-runs.ts';
import {
  button,
  chooseFromMenu,
  dialog,
  downloadedBy,
  goTo,
  openFinding,
  openSection,
  section,
} from '../support/screen.ts';
import { inBothShells } from '../support/shells.ts';
import { SLOW } from '../support/slow.ts';

const quickView = (subject, query = '') => `/contribuyentes/quickview/${subject.id}${query}`;
const headline = (page) => page.locator('h2:has-text("Exposición determinada al") + p');

inBothShells((test) => {
  test(
    'evidence is paged, and an explained finding leaves the exposure but stays in sight',
    SLOW,
    async ({ app: { page, open }, analyst }) => {
      const subject = await addInvented(analyst, {
        seed: 31,
        documentsPerMonth: 90,
        faults: { 'sales-left-out': [monthsAgo(3)] },
      });
      const first = await analyst.evaluate(subject.id);
      const { exposure, findings } = first.riskAssessment;
      await open(quickView(subject));

      await openFinding(page);
      await page.getByText(`Evidencia (${findings[0].evidenceCount})`).click();
      await button(page, 'Página siguiente').click();
      const { data } = await fetched(analyst, `/api/pipelines/${first._id}/findings/${findings[0].id}/evidence?page=2`);
      await expect(page.getByText(new RegExp(`N°\\s${data[0].folio}$`))).toBeVisible();

      await button(page, 'Marcar como explicado').click();
      await button(page, 'Confirmar').click();
      await expect(page.getByRole('alert')).toHaveText('Escribe una nota que explique el hallazgo.');
      await page.getByLabel('Explicación').fill('Rectificatoria presentada ayer.');
      await button(page, 'Confirmar').click();
      await expect(page.getByText('Explicado por Ana Lista')).toBeVisible();

      await expect(headline(page)).toContainText('$0');
      await expect(page.locator('dt:text("Sin descontar lo explicado") + dd')).toHaveText(
        formatPesos(exposure.overall.determined.total),
      );
      await expect(section(page, 'Qué cambió')).toContainText(formatPesos(-exposure.overall.determined.total));

      await goTo(page, 'Historial');
      await button(section(page, 'Evaluaciones'), 'Detalle').last().click();
      await expect(headline(page)).toContainText(formatPesos(exposure.overall.determined.total));
      await expect(section(page, 'Comparación')).toContainText(formatPesos(-exposure.overall.determined.total));
      expect((await downloadedBy(page, () => button(page, 'Hallazgos en Excel').click())).name).toMatch(
        new RegExp(`^evaluacion-.+-${first.rut}-${first.asOf}\\.xlsx$`),
      );
    },
  );

  test(
    'with no returns the exposure is unknown, and it says what is missing',
    SLOW,
    async ({ app: { page, open }, analyst }) => {
      const subject = await addInvented(analyst, { seed: 32, faults: { 'return-not-given': 'always' } });
      const { missing } = (await analyst.evaluate(subject.id)).riskAssessment;
      await open(quickView(subject));

      await expect(headline(page)).toContainText('Faltan datos');
      await expect(page.getByText('$0', { exact: true })).toHaveCount(0);
      await page.getByRole('link', { name: 'Qué falta' }).click();
      await expect(section(page, 'Qué falta')).toBeInViewport();
      await expect(button(page, /: Incompleto$/)).toHaveCount(4);
      await expect(section(page, 'Qué falta')).toContainText(missing[0].title);
    },
  );

  test(
    'a table that ran out makes the figures provisional, and links to its form',
    SLOW,
    async ({ app: { page, open }, analyst }) => {
      const subject = await addInvented(analyst, owing(33));
      await open(quickView(subject));
      await chooseFromMenu(page, 'Calcular a otra fecha');
      await page.getByLabel('Fecha de corte').fill(`${monthsAgo(-24)}-15`);
      await button(dialog(page), 'Calcular').click();
      await expect(headline(page)).toContainText('Provisional');

      await openSection(page, 'Datos');
      await page.getByRole('link', { name: 'Completar parámetros' }).first().click();
      const utm = page.locator('section').filter({ has: page.getByRole('heading', { name: /UTM/ }) });
      await expect(utm).toBeVisible();
      if (!(await utm.getByLabel('Fuente').isVisible())) await utm.getByText('Agregar un valor').click();
      await utm.getByLabel('Valor en pesos').fill('73.100');
      await utm.getByLabel('Fuente').fill('Valor inventado');
      await button(utm, 'Agregar').click();
      await expect(utm).toContainText('Valor inventado · Ana Lista');
      const { tables } = await fetched(analyst, '/api/parameters');
      expect(tables.find(({ table }) => table === 'utm').added).toMatchObject([{ value: 73_100 }]);
    },
  );

  test(
    'the profile is edited, and an upload is inspected and deleted',
    SLOW,
    async ({ app: { page, open }, analyst }) => {
      const subject = await addInvented(analyst, owing(34));
      await analyst.evaluate(subject.id);
      await open(quickView(subject, '?tab=ficha'));
      await button(page, 'Editar').click();
      await page.getByLabel('Nombre o razón social').fill('Nombre Nuevo SpA');
      await page.getByLabel('Segmento').selectOption('Mediana empresa');
      await button(section(page, 'Perfil'), 'Guardar').click();
      await expect(page.getByRole('heading', { level: 1 })).toHaveText('Nombre Nuevo SpA');
      await expect(section(page, 'Perfil')).toContainText('Mediana empresa');

      await openSection(page, 'Datos');
      const files = section(page, 'Archivos');
      const { total } = await fetched(analyst, `/api/query/risk-subject?id=${subject.id}`);
      await expect(files).toContainText(`1–5 de ${total}`);
      await button(files, 'Detalle').first().click();
      await expect(dialog(page)).toContainText(/Áreas de exposición.*Débito fiscal/);
      await page.keyboard.press('Escape');
      await button(files, 'Eliminar archivo').first().click();
      await button(dialog(page), 'Eliminar').click();
      await expect(files).toContainText(`1–5 de ${total - 1}`);
      await openSection(page, 'Tendencias');
      await expect(section(page, 'Evaluaciones').getByText('tras un cambio')).toHaveCount(2);
    },
  );
});

inBothShells((test) => {
  test(
    'stages show live, and after a failed run the older assessment is dated',
    SLOW,
    async ({ app: { page, open }, analyst, sources }) => {
      const subject = await addInvented(analyst, owing(35, { months: 3 }));
      await open(quickView(subject));
      sources.hold();
      await button(page, 'Evaluar').click();
      await expect(page.getByText('Etapa 2 de 5: Fuentes públicas')).toBeVisible();
      await expect(button(page, 'Exportar PDF')).toBeDisabled();
      sources.release();
      await expect(page.getByText('Evaluación con lectura incompleta')).toBeVisible();
      await expect(page.getByText('Su lectura quedó incompleta')).toBeVisible();

      for (const { queryId } of (await fetched(analyst, `/api/query/risk-subject?id=${subject.id}`)).queries)
        await analyst.delete(`/api/query/${queryId}`);
      await button(page, 'Evaluar').click();
      await expect(page.getByRole('alert')).toContainText(/falló.*la evaluación anterior, del \d\d-\d\d-\d{4}/);
      await expect(headline(page)).toBeVisible();

      await goTo(page, 'Historial');
      await button(page, 'Reintentar').click();
      await expect(section(page, 'Evaluaciones').getByRole('listitem')).toHaveCount(3);
    },
  );
}, withHeldRuns);
