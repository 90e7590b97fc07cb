import { formatPesos } from '../../../lib/domain/pesos.ts';
import { formatRut } from '../../../lib/domain/rut.ts';
import { addWithFiles, LAST_MONTH, monthToDraft, WAGE_TAX } from '../../support/month-to-draft.ts';
import { expectAccessible } from '../support/accessible.ts';
import { expect, test } from '../support/extension.ts';
import { button, dialog, downloadedBy, dropFiles, link, section } from '../support/screen.ts';
import { taxpayerPage } from './sii-pages.ts';

test("from last month's registers to a complete draft, beside the SII's form", async ({
  extension,
  panel,
  analyst,
}) => {
  const taxpayer = monthToDraft(1);
  const { codes, registers, history, returns } = taxpayer;
  const { id } = await addWithFiles(analyst, taxpayer, history);
  const siiPage = taxpayerPage({ ...taxpayer, printed: formatRut(taxpayer.rut) });
  const offer = link(panel, 'Ver su borrador del F29 de noviembre de 2026');
  await extension.openSii(siiPage);
  await expect(panel.getByRole('region', { name: 'En esta página' })).toContainText(taxpayer.name);
  await expect(offer).toBeHidden();
  const form = await extension.openSii(siiPage, 'https://www4.sii.cl/propuestaf29ui/index.html');
  await offer.click();

  const result = panel.getByRole('region', { name: 'Resultado' });
  const needed = section(panel, 'Falta para completarlo');
  await expect(needed).toContainText('Descarga el detalle de compras de noviembre de 2026');
  await expect(result).not.toContainText('$');
  await expectAccessible(panel, 'a draft with no registers');
  await button(result, 'Sin movimiento').click();
  await expect(result).toContainText('Borrador completo');
  await dropFiles(panel, registers);
  await expect(result).toContainText('después llegaron documentos');
  await expect(result).toContainText(formatPesos(codes[91] - WAGE_TAX));
  await expect(result).toContainText('Borrador incompleto');

  const wageTax = needed.getByRole('textbox', { name: /^48 / });
  await wageTax.fill('doscientos');
  await wageTax.press('Enter');
  await expect(needed.getByRole('alert')).toContainText('«doscientos» no lo es');
  await wageTax.fill('210.000');
  await wageTax.press('Enter');
  await expect(result).toContainText('Borrador completo');
  await expect(result).toContainText(formatPesos(codes[91]));

  await button(panel, /^48 /).click();
  const again = panel.getByRole('textbox', { name: /^48 / });
  await again.fill('210.000 ');
  await analyst.put(`/api/risk-subjects/${id}/drafts/${LAST_MONTH}`, { set: { 48: 5000 } });
  await expect(button(panel, /^Copiar el código 48/)).toContainText('$5.000');
  await again.press('Enter');
  await expect(panel.getByRole('alert').filter({ hasText: 'escribió 5.000 en el código 48' })).toBeVisible();
  await again.press('Enter');
  await expect(result).toContainText(formatPesos(codes[91]));

  await button(panel, /^Copiar el código 502/).click();
  await expect(button(panel, /^Copiar el código 502/)).toContainText('Copiado');
  await form.getByLabel('Observación').press('ControlOrMeta+V');
  await expect(form.getByLabel('Observación')).toHaveValue(String(codes[502]));
  await button(panel, /^502 /).click();
  await expect(panel.getByText(/^Factura electrónica N°/)).toHaveCount(codes[503]);
  await expectAccessible(panel, 'a complete draft');

  await button(panel, 'Revisar antes de presentar').click();
  await dialog(panel)
    .getByLabel('Códigos y valores')
    .fill(`91 ${codes[91] - 50_000}`);
  await button(panel, 'Comparar').click();
  await expect(dialog(panel)).toContainText('deja sin pagar $50.000');
  await expect(dialog(panel)).toContainText(/se supusieron iguales al borrador.*502/);
  await expectAccessible(panel, 'the review');
  await dialog(panel).getByLabel('Códigos y valores').fill('91 1');
  await expect(dialog(panel)).not.toContainText('deja sin pagar');
  await dropFiles(panel, [returns]);
  await expect(dialog(panel)).toContainText('sin diferencias de monto');
  await panel.keyboard.press('Escape');
  const pdf = await downloadedBy(panel, () => button(panel, 'Exportar PDF').click());
  expect(pdf.name).toMatch(/^borrador-f29-.*-2026-11\.pdf$/);
  await expect(result).not.toContainText('presentado');

  await dropFiles(panel, [returns]);
  await expect(result).toContainText('coincide con el borrador. Los registros del mes no han cambiado');
});
