import { expect } from '@playwright/test';
import { succeeded } from '../../support/client.ts';
import { f29Csv } from '../../support/small-files.ts';
import { girosText } from '../../support/withholding-files.ts';
import { expectAccessible } from '../support/accessible.ts';
import { button, dialog, openSection, section } from '../support/screen.ts';
import { webTest as test } from '../support/shells.ts';
import { SLOW } from '../support/slow.ts';

const RUT = '76900101-8';

test(
  'postponed IVA is marked as paid, and pasted giros settle it or make it a debt',
  SLOW,
  async ({ app: { page, open }, analyst }) => {
    const { id } = await analyst.addSubject(RUT);
    const codes = ['2026-05', '2026-06'].flatMap((period) =>
      [502, 538, 755].map((code): [string, string, number, number] => [RUT, period, code, 190_000]),
    );
    succeeded(await analyst.upload('f29.csv', f29Csv(codes)));
    await analyst.evaluate(id);
    await open(`/contribuyentes/quickview/${id}`);
    const [june, may] = [0, 1].map((index) => section(page, 'IVA postergado').getByRole('listitem').nth(index));
    await button(page, 'Marcar como pagado: mayo de 2026').click();
    await expect(may).toContainText(/Pagado.*Lo marcó .* el 15-12-2026/);
    await expectAccessible(page, 'payments');
    await button(page, 'Deshacer: mayo de 2026').click();
    await expect(may).toContainText('Sin confirmar');

    const table = girosText([
      ['Mayo 2026', 501, '20/08/2026', '$0'],
      ['Junio 2026', 502, '21/09/2026', '$190.000'],
    ]);
    await openSection(page, 'Datos');
    await button(page, 'Pegar giros').click();
    await page.getByLabel('Tabla de giros').fill(table.replace('Saldo', ''));
    await button(dialog(page), 'Guardar').click();
    await expect(dialog(page)).toContainText('le falta «Saldo»');
    await expectAccessible(page, 'paste');
    await page.getByLabel('Tabla de giros').fill(table);
    await button(dialog(page), 'Guardar').click();
    await openSection(page, 'Hallazgos');
    await expect(may).toContainText('Pagado');
    await expect(june).toContainText('Impago');
    await expect(page.getByRole('list', { name: 'Obligaciones' })).toContainText('Giro vencido con saldo');
  },
);
