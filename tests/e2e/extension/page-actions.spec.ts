import type { Page } from '@playwright/test';
import { formatPesos } from '../../../lib/domain/pesos.ts';
import { formatRut } from '../../../lib/domain/rut.ts';
import { succeeded } from '../../support/client.ts';
import { addWithFiles, monthToDraft, WAGE_TAX } from '../../support/month-to-draft.ts';
import { fetched } from '../../support/runs.ts';
import { feePage, feeRows, girosText } from '../../support/withholding-files.ts';
import { expectAccessible } from '../support/accessible.ts';
import { expect, test } from '../support/extension.ts';
import { button, dialog } from '../support/screen.ts';
import { SLOW } from '../support/slow.ts';
import { F29_MARKUPS } from './f29-pages.ts';
import { AROMOS, PEUMO, registerPage, siiPage, supplier, table, taxpayerPage } from './sii-pages.ts';

const cardOf = (panel: Page) => panel.getByRole('region', { name: 'En esta página' });

/** Reaches it with Tab alone. */
async function press(panel: Page, control, key = 'Enter') {
  await expect(control).toBeVisible();
  for (let tabs = 0; tabs < 60 && !(await control.evaluate((it) => it === document.activeElement)); tabs++)
    await panel.keyboard.press('Tab');
  await expect(control).toBeFocused();
  await panel.keyboard.press(key);
}

async function withDraft(analyst) {
  const taxpayer = monthToDraft(1);
  const { id } = await addWithFiles(analyst, taxpayer, [...taxpayer.history, ...taxpayer.registers]);
  succeeded(await analyst.put(`/api/risk-subjects/${id}/drafts/2026-11`, { set: { 48: WAGE_TAX } }));
  return { codes: taxpayer.codes, rut: formatRut(taxpayer.rut) };
}

test('reviews the F29 on screen as it is typed, and trusts only one that adds up', async ({
  extension,
  panel,
  analyst,
}) => {
  const { codes, rut } = await withDraft(analyst);
  const form = await extension.openSii(F29_MARKUPS.fields(rut, codes));
  await expect(button(panel, 'Revisar este F29')).toBeVisible();
  await expectAccessible(panel, 'the offer to review');
  await press(panel, button(panel, 'Revisar este F29'));
  await expect(dialog(panel)).toContainText('sin diferencias de monto');

  await form.getByLabel('48', { exact: true }).fill('');
  await press(panel, button(panel, 'Leer de nuevo'));
  await expect(dialog(panel)).toContainText(/No comparamos este F29.*el código 595 se leyó como/);
  await expect(dialog(panel)).not.toContainText('sin diferencias');

  for (const total of ['595', '547', '91'])
    await form.getByLabel(total, { exact: true }).fill(String(codes[total] - WAGE_TAX));
  await press(panel, button(panel, 'Leer de nuevo'));
  await expect(dialog(panel).getByRole('listitem').filter({ hasText: /^48 / })).toContainText(formatPesos(WAGE_TAX));
  await expectAccessible(panel, 'the review of a form on screen');
  await panel.keyboard.press('Escape');
  await expect(button(panel, 'Revisar este F29')).toBeFocused();
});

test('reads an F29 in other markups, and inside nested frames', SLOW, async ({ extension, panel, analyst }) => {
  const { codes, rut } = await withDraft(analyst);
  extension.serveSii('https://www4.sii.cl/form', F29_MARKUPS.labels(rut, codes));
  extension.serveSii('https://www4.sii.cl/other', F29_MARKUPS.labels(rut, { ...codes, 502: 1 }));
  const frame = (url: string, more = '') => `<iframe src="${url}" width=900 height=500 ${more}></iframe>`;
  extension.serveSii('https://www3.sii.cl/shell', siiPage(frame('https://www4.sii.cl/form')));
  const framed = siiPage(frame('https://www3.sii.cl/shell') + frame('https://www4.sii.cl/other', 'hidden'));

  for (const html of [F29_MARKUPS.columns(rut, codes), framed]) {
    const tab = await extension.openSii(html);
    await button(panel, 'Revisar este F29').click();
    await expect(dialog(panel)).toContainText('sin diferencias de monto');
    await tab.close();
    await expect(dialog(panel)).toBeHidden();
  }
});

test(
  'keeps the giros and a fee report from the page, for its client alone',
  SLOW,
  async ({ extension, panel, analyst }) => {
    const { id } = await analyst.addSubject(AROMOS.rut, { name: AROMOS.name });
    const files = async () => (await fetched(analyst, `/api/query/risk-subject?id=${id}`)).queries;
    const tab = await extension.openSii(taxpayerPage());
    await expect(cardOf(panel)).toContainText(AROMOS.name);
    const save = button(panel, 'Guardar esta tabla');
    await expect(save).toBeHidden();

    // It arrives later, with its headings in a table of their own, a button in each row and a hidden row.
    const [count, headings, ...rows] = girosText([
      ['Abril 2026', 701, '12/06/2026', '$1.234.567'],
      ['Mayo 2026', 702, '13/07/2026', '$0'],
    ]).split('\n');
    const cells = rows
      .slice(0, -1)
      .map((row) => ['<button>Pagar</button>', ...row.split('\t').map((cell) => `<div>${cell}</div>`)]);
    const giros = `${table(['', ...headings.split('\t')], [])}${table([], cells).replace('</tbody>', `<tr hidden>${'<td>9'.repeat(10)}</tbody>`)}<p>${count}</p>`;
    await tab.evaluate((html) => document.body.insertAdjacentHTML('beforeend', html), giros);
    await press(panel, save);
    await expect(dialog(panel)).toContainText('1 archivo guardado');
    await expectAccessible(panel, 'a table that was kept');
    expect(await files()).toMatchObject([{ kind: 'giros', documents: 2, problemCount: 0 }]);
    await panel.keyboard.press('Escape');

    const report = (rut: string) =>
      siiPage(feePage(feeRows(rut, '2026-10', [{}, { state: 'ANULADA' }, {}])).toString('latin1'));
    await extension.openSii(report(AROMOS.rut), 'https://loa.sii.cl/informe');
    await expect(cardOf(panel)).toContainText('2 RUT');
    await save.click();
    await expect
      .poll(files)
      .toContainEqual(expect.objectContaining({ kind: 'fees', periods: ['2026-10'], documents: 3, problemCount: 0 }));
    await panel.keyboard.press('Escape');

    await panel.evaluate((path) => location.assign(path), `#/contribuyentes/quickview/${id}`);
    await extension.openSii(report(PEUMO.rut), 'https://loa.sii.cl/otro');
    await expect(save).toBeHidden();
  },
);

test(
  "offers the tab's client at the top, and follows the tab when asked",
  SLOW,
  async ({ extension, panel, analyst }) => {
    const [aromos, peumo] = await Promise.all(
      [AROMOS, PEUMO].map(({ rut, name }) => analyst.addSubject(rut, { name })),
    );
    await panel.evaluate((path) => location.assign(path), `#/contribuyentes/quickview/${peumo.id}`);
    const first = await extension.openSii(registerPage([AROMOS, supplier(1), supplier(2)]));
    await expect(cardOf(panel).getByRole('listitem')).toHaveText([new RegExp(AROMOS.name)]);
    await expectAccessible(panel, "another client's tab");
    expect(panel.url()).toContain(peumo.id);

    await press(panel, panel.getByRole('checkbox', { name: 'Seguir la pestaña' }), 'Space');
    await expect(panel).toHaveURL(new RegExp(aromos.id));
    await expect(cardOf(panel).getByRole('listitem')).toHaveCount(0);
    await extension.openSii(taxpayerPage(PEUMO), 'https://www.sii.cl/otra');
    await expect(panel).toHaveURL(new RegExp(peumo.id));

    // A stranger's suppliers are not what its page is about.
    await extension.openSii(registerPage([supplier(1), AROMOS]), 'https://www.sii.cl/ajena');
    await expect(cardOf(panel)).toContainText('2 RUT');
    expect(panel.url()).toContain(peumo.id);
    await first.bringToFront();
    await expect(panel).toHaveURL(new RegExp(aromos.id));
  },
);
