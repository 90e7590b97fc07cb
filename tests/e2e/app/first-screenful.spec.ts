import { expect, type Locator } from '@playwright/test';
import { formatPesos } from '../../../lib/domain/pesos.ts';
import { LEVEL_LABELS } from '../../../lib/domain/risk-level.ts';
import { addInvented, monthsAgo, owing } from '../../support/invented-subjects.ts';
import { expectAccessible } from '../support/accessible.ts';
import { button, firstFinding, goTo, link, openSection, rowsOf, section, sections, tabTo } from '../support/screen.ts';
import { panelTest as test } from '../support/shells.ts';
import { SLOW } from '../support/slow.ts';

const NAME = 'Sociedad Agrícola, Ganadera y Forestal Hermanos Quilodrán Echeverría y Compañía Limitada';
const FAULTS = { 'sales-left-out': [monthsAgo(3)], 'stale-credit': [monthsAgo(2)], 'folio-gaps': 'always' };

async function bottomOf(locator: Locator) {
  await expect(locator).toBeVisible();
  return locator.evaluate((element) => element.getBoundingClientRect().bottom + scrollY);
}

test(
  "the panel's first screenful answers, and Back returns to where one was",
  SLOW,
  async ({ app: { page }, analyst }) => {
    const subject = await addInvented(analyst, owing(71, { name: NAME, faults: FAULTS }));
    const { exposure, level, findings } = (await analyst.evaluate(subject.id)).riskAssessment;
    const press = async (target: Locator) => {
      await tabTo(page, target);
      await page.keyboard.press('Enter');
    };
    expect(await page.evaluate(() => innerWidth)).toBeLessThanOrEqual(360);

    await goTo(page, 'Contribuyentes');
    expect(await bottomOf(link(rowsOf(page), NAME))).toBeLessThan(340);
    await goTo(page, 'Resumen');
    const client = link(section(page, 'Quién te necesita hoy'), NAME);
    expect(await bottomOf(client)).toBeLessThan(340);
    await press(client);

    const pesos = page.getByText(formatPesos(exposure.overall.determined.total), { exact: true });
    for (const each of [
      page.getByRole('heading', { level: 1 }),
      pesos,
      page.getByText(LEVEL_LABELS[level], { exact: true }),
    ])
      expect(await bottomOf(each)).toBeLessThan(400);
    await expect(pesos).toHaveCount(1);
    const obligations = page.getByRole('list', { name: 'Obligaciones' });
    const worksheets = ['Borrador del F29', 'Cómo regularizar', 'El año'];
    for (const each of [
      link(page, /^Rectificar el F29/),
      obligations,
      sections(page),
      ...worksheets.map((name) => link(page, name)),
    ])
      expect(await bottomOf(each)).toBeLessThan(720);
    const tops = (items: Locator) => items.evaluateAll((all) => all.map((each) => each.getBoundingClientRect().top));
    for (const row of [obligations.getByRole('button'), sections(page).getByRole('link')])
      expect(new Set(await tops(row)).size).toBe(1);
    await expect(sections(page).getByRole('link')).toHaveCount(5);
    await expect(button(page, 'Elegir archivos')).toHaveCount(0);

    await press(button(obligations, 'IVA: Requiere atención'));
    await expect(link(obligations, 'Ver los hallazgos')).toBeVisible();
    const signal = findings.find(({ rule }) => rule === 'folio-gaps');
    await expect(page.getByText(signal.title)).toHaveCount(0);
    await press(page.locator('summary').filter({ hasText: 'sin monto' }));
    await expect(page.getByText(signal.title).first()).toBeVisible();
    await press(firstFinding(page));
    await expect(page.getByText(findings[0].message)).toBeVisible();
    await expectAccessible(page, 'client');

    await page.evaluate(() => scrollTo(0, 600));
    await openSection(page, 'Ficha');
    await expect(section(page, 'Perfil')).toBeInViewport();
    await page.evaluate(() => history.back());
    await expect(page.getByText(findings[0].message)).toBeVisible();
    await expect.poll(() => page.evaluate(() => scrollY)).toBe(600);

    await openSection(page, 'Datos');
    for (const name of worksheets) {
      await press(link(page, name));
      await expect(sections(page)).toBeHidden();
      await press(link(page, 'Volver al contribuyente'));
      await expect(link(sections(page), 'Datos')).toHaveAttribute('aria-current', 'page');
    }
    await press(link(page, 'Volver'));
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Resumen');
  },
);
