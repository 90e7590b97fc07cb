import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LEVEL_LABELS } from '../../../lib/domain/risk-level.ts';
import { formatRut } from '../../../lib/domain/rut.ts';
import { addInvented, owing } from '../../support/invented-subjects.ts';
import { fetched } from '../../support/runs.ts';
import { expect, test } from '../support/extension.ts';
import { SLOW } from '../support/slow.ts';
import { AROMOS, addButtons, PEUMO, registerPage, supplier, taxpayerPage } from './sii-pages.ts';

const cardOf = (panel) => panel.getByRole('region', { name: 'En esta página' });

const BULK_LIST = [
  'RUT\tDV\tCOD_SUBTIPO\tRAZON_SOCIAL\tFECHA_INICIO_VIG\tFECHA_TG_VIG',
  '76900101\t8\t212\tCOMERCIAL LOS AROMOS SPA\t02-01-2015\t',
  '76900100\tK\t212\tMADERAS EL PEUMO LIMITADA\t02-01-2012\t30-06-2025',
].join('\n');

test(
  'shows each RUT with its level and its state in the bulk list, to add or evaluate',
  SLOW,
  async ({ extension, panel, analyst, server }) => {
    const list = join(extension.folder, 'PUB_NOMBRES_PJ.txt');
    writeFileSync(list, BULK_LIST);
    expect((await server.cli(['registry', 'import', list])).status).toBe(0);
    const client = await addInvented(analyst, owing(1));
    await extension.openSii(registerPage([client, AROMOS, PEUMO, supplier(1)]));

    const rows = cardOf(panel).getByRole('listitem');
    await expect(rows).toContainText([
      'Sin evaluación',
      'Vigente en la nómina',
      'Término de giro 30-06-2025',
      'No figura',
    ]);
    await expect(rows.first()).toContainText(formatRut(client.rut));

    await rows
      .first()
      .getByRole('button', { name: /^Calcular el riesgo/ })
      .click();
    const assessment = async () => (await fetched(analyst, `/api/risk-subjects/${client.id}`)).assessment;
    await expect.poll(assessment).not.toBeNull();
    await expect(rows.first()).toContainText(LEVEL_LABELS[(await assessment()).level]);

    await rows.getByRole('button', { name: `Agregar ${AROMOS.printed}` }).click();
    await panel.getByRole('button', { name: 'Guardar' }).click();
    await expect(rows.nth(1).getByRole('button', { name: /^Calcular el riesgo/ })).toBeVisible();
  },
);

test('follows the active tab, and its page as it changes', async ({ extension, panel }) => {
  const first = await extension.openSii(taxpayerPage(AROMOS));
  await expect(cardOf(panel)).toContainText(AROMOS.printed);
  await extension.openSii(taxpayerPage(PEUMO), 'https://www.sii.cl/otra');
  await expect(cardOf(panel).getByRole('listitem')).toHaveText([new RegExp(PEUMO.printed)]);

  await first.bringToFront();
  await first.evaluate((rut) => document.body.append(`Proveedor: ${rut}`), supplier(1).rut);
  await expect(cardOf(panel).getByRole('listitem')).toContainText([AROMOS.printed, supplier(1).printed]);
  await first.goto('about:blank');
  await expect(cardOf(panel)).toBeHidden();
});

test(
  'RUTs reach the server only once the panel is open, and only those on show',
  SLOW,
  async ({ extension, panel }) => {
    await extension.closePanel(panel);
    const sent: string[] = [];
    extension.context.on('request', (request) => sent.push(`${request.url()} ${request.postData()}`));
    const page = await extension.openSii(registerPage(Array.from({ length: 120 }, (_, index) => supplier(index))));
    await expect(addButtons(page)).toBeVisible();
    expect(sent.join()).not.toContain(supplier(0).rut);

    const opened = await extension.pageOpenedBy(() => page.getByRole('button', { name: /^119 más/ }).click());
    await expect(cardOf(opened)).toContainText('120 RUT');
    await expect(cardOf(opened).getByRole('button', { name: `Agregar ${supplier(0).printed}` })).toBeEnabled();
    await cardOf(opened).getByRole('button', { name: 'Página siguiente' }).click();
    await expect.poll(() => sent.join()).toContain(supplier(50).rut);
    expect(sent.join()).not.toContain(supplier(100).rut);
  },
);

test('the worker gives a content script no token', async ({ extension, panel: _ }) => {
  const page = await extension.openSii(taxpayerPage());
  await expect(addButtons(page)).toBeVisible();
  const worker = await extension.worker();
  const replies = await worker.evaluate(async () => {
    const [tab] = await chrome.tabs.query({ active: true });
    const ask = () =>
      Promise.all(
        ['accessToken', 'restoreSession', 'sawRuts'].map((type) =>
          chrome.runtime.sendMessage({ type, data: {}, timestamp: Date.now() }),
        ),
      );
    return (await chrome.scripting.executeScript({ target: { tabId: tab.id }, func: ask }))[0].result;
  });
  const refused = { err: expect.objectContaining({ message: 'Not allowed.' }) };
  expect(replies).toEqual([refused, refused, { res: 'here' }]);
});
