import { expect } from '@playwright/test';
import { zipSync } from 'fflate';
import { periodRange } from '../../../lib/domain/period.ts';
import { formatPesos } from '../../../lib/domain/pesos.ts';
import { buildParameters } from '../../../server/tax/index.ts';
import { filesOf, inventTaxpayer } from '../../../server/tax/invented/index.ts';
import { succeeded } from '../../support/client.ts';
import { DEFAULT_CLOCK } from '../../support/clock.ts';
import { expectAccessible } from '../support/accessible.ts';
import { button, section } from '../support/screen.ts';
import { webTest as test } from '../support/shells.ts';
import { SLOW } from '../support/slow.ts';

const UTM = periodRange('2027-01', '2027-05').map((key, index) => ({
  table: 'utm',
  key,
  value: 73_000 + index * 200,
  source: 'Inventada',
}));

const taxpayer = inventTaxpayer({
  seed: 3,
  lastPeriod: '2027-04',
  months: 8,
  documentsPerMonth: 8,
  trades: ['fixed-assets', 'importer', 'importer', 'cash-basis'],
  parameters: buildParameters(UTM),
});

const filedFor = (period: string) => taxpayer.months.find((month) => month.period === period).f29.codes;

/** All that is in hand when a month is about to be filed. */
function archiveFor(period: string, mtime: string) {
  const months = taxpayer.months
    .filter((month) => month.period <= period)
    .map((month) => (month.period === period ? { ...month, f29: { state: 'unknown' } } : month));
  return zipSync(Object.fromEntries(filesOf({ ...taxpayer, months }).map(({ name, bytes }) => [name, bytes])), {
    mtime,
  });
}

test.afterEach(({ server }) => server.restart(DEFAULT_CLOCK));

test(
  'a client with carried credit is drafted through the turn of the year',
  SLOW,
  async ({ app: { page, open }, analyst, server }) => {
    const { id } = await analyst.addSubject(taxpayer.rut, { name: taxpayer.name });
    const result = page.getByRole('region', { name: 'Resultado' });
    const needed = section(page, 'Falta para completarlo');
    async function openDraft(period: string, today: string) {
      await server.setClock(today);
      succeeded(await analyst.upload('archivos.zip', archiveFor(period, today)));
      await open(`/contribuyentes/quickview/${id}/f29/${period}`);
    }
    async function giveUtm(month: string, value: string) {
      await needed.getByLabel(`UTM de ${month} de 2027`).fill(value);
      await button(needed, 'Guardar la UTM').click();
    }
    async function typeBase(period: string) {
      await needed.getByRole('textbox', { name: /^563 / }).fill(String(filedFor(period)[563]));
      await button(needed, 'Guardar el código 563').click();
    }

    await openDraft('2026-12', '2027-01-12');
    await expect(needed).toContainText('Falta la UTM de enero de 2027');
    await expect(needed).toContainText(/En noviembre de 2026 habría puesto \$[\d.]+, y se declaró/);
    await expect(result).toContainText('Habría coincidido en 0 de 3 meses');
    await expect(result).not.toContainText('$');
    await expect(needed.getByRole('switch', { name: 'Indicadores públicos' })).not.toBeChecked();
    await expectAccessible(page, 'a draft that awaits the UTM');
    await giveUtm('enero', '73.000');
    await button(needed, 'Confirmar el código 563').click();
    await expect(result).toContainText('Borrador completo');
    await expect(button(page, /^Copiar el código 504/)).toContainText(formatPesos(filedFor('2026-12')[504]));

    await openDraft('2027-01', '2027-02-12');
    await expect(needed).toContainText('la tasa de Pro Pyme cambia en 50.000 UF');
    await giveUtm('febrero', '73.200');
    await button(needed, /^Sigue la de diciembre de 2026/).click();
    await typeBase('2027-01');
    await expect(result).toContainText('Borrador completo');
    await expect(result).toContainText(formatPesos(filedFor('2027-01')[91]));

    succeeded(await analyst.patch('/api/risk-subjects/update', { id, regime: 'general' }));
    await openDraft('2027-04', '2027-05-12');
    await expect(needed).toContainText('la tasa se recalcula en abril');
    await giveUtm('marzo', '73.400');
    await giveUtm('abril', '73.600');
    await giveUtm('mayo', '73.800');
    await expect(button(page, /^Copiar el código 504/)).toContainText(formatPesos(filedFor('2027-04')[504]));

    await open('/configuracion?tab=estudio');
    await button(page, 'Medir con mi cartera').click();
    await expect(section(page, 'Cuánto acierta Sereno')).toContainText('en 0 de 7 meses');
  },
);
