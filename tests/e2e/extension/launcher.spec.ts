import AxeBuilder from '@axe-core/playwright';
import { LEVEL_LABELS } from '../../../lib/domain/risk-level.ts';
import { addInvented, owing } from '../../support/invented-subjects.ts';
import { fetched } from '../../support/runs.ts';
import { expect } from '../support/extension.ts';
import { SLOW } from '../support/slow.ts';
import { test } from './held-runs.ts';
import { AROMOS, PEUMO, registerPage } from './sii-pages.ts';
import { watchToolbar } from './toolbar.ts';

const runsOf = async (analyst) => (await fetched(analyst, '/api/pipelines?brief=true')).data;

test(
  'Enter evaluates what was searched for, and its stage and the badge follow',
  SLOW,
  async ({ extension, panel: _, analyst, sources }) => {
    const wanted = await addInvented(analyst, owing(1, { name: 'Viña Ñirre SpA' }));
    await analyst.addSubject(AROMOS.rut, { name: AROMOS.name });
    const toolbar = await watchToolbar(extension);
    const popup = await extension.openPopup();
    await expect(popup.getByRole('region', { name: 'Recientes' }).getByRole('listitem').first()).toContainText(
      AROMOS.name,
    );

    sources.hold();
    await expect(popup.getByRole('searchbox')).toBeFocused();
    // With no pause for the results, so Enter has to wait for them.
    await popup.keyboard.type('vina nirre\n');
    await expect(popup.getByRole('listitem')).toContainText('Fuentes públicas');
    await expect.poll(toolbar.badge).toBe('1');
    await popup.getByRole('searchbox').clear();
    await expect(popup.getByRole('region', { name: 'En curso' })).toContainText(wanted.name);

    sources.release();
    const runs = await runsOf(analyst);
    expect(runs).toMatchObject([{ riskSubjectId: wanted.id }]);
    const { result } = await analyst.ended(runs[0]._id);
    await expect(popup.getByRole('listitem').filter({ hasText: wanted.name })).toContainText(
      LEVEL_LABELS[result.level],
    );
    await expect.poll(toolbar.badge).toBe('');
  },
);

test("lists this page's RUTs, to evaluate or add by keyboard", SLOW, async ({ extension, panel, analyst }) => {
  const client = await analyst.addSubject(AROMOS.rut, { name: AROMOS.name });
  await extension.closePanel(panel);
  await extension.openSii(registerPage([AROMOS, PEUMO]));
  const popup = await extension.openPopup();
  await expect(popup.getByRole('region', { name: 'En esta página' }).getByRole('listitem')).toContainText([
    AROMOS.printed,
    PEUMO.printed,
  ]);
  await expect(popup.getByRole('button', { name: `Agregar ${PEUMO.printed}` })).toBeEnabled();

  await popup.keyboard.press('Enter');
  await expect.poll(() => runsOf(analyst)).toMatchObject([{ riskSubjectId: client.id }]);
  await popup.keyboard.press('ArrowDown');
  await popup.keyboard.press('ArrowDown');
  // The popup closes in the middle of this key press.
  const opened = await extension.pageOpenedBy(() => popup.keyboard.press('Enter').catch(() => {}));
  await expect(opened.getByRole('dialog').getByLabel('RUT', { exact: true })).toHaveValue(PEUMO.printed);
});

test('has no accessibility violations, in light or dark', SLOW, async ({ extension, panel: _, analyst }) => {
  await analyst.evaluate((await addInvented(analyst, owing(1))).id);
  await extension.openSii(registerPage([AROMOS, PEUMO]));
  const popup = await extension.openTab(extension.url('popup.html'));
  await expect(popup.getByRole('listitem')).toHaveCount(3);
  for (const isDark of [false, true]) {
    await popup.evaluate((dark) => document.documentElement.classList.toggle('dark', dark), isDark);
    expect((await new AxeBuilder({ page: popup }).analyze()).violations).toEqual([]);
  }
});

test('signed out, it leads to the login in the panel', async ({ extension }) => {
  const popup = await extension.openPopup();
  await expect(popup.getByText('Aún no has ingresado')).toBeVisible();
  const open = popup.getByRole('button', { name: 'Abrir el panel' });
  const panel = await extension.pageOpenedBy(() => open.click().catch(() => {}));
  await expect(panel.getByLabel('Correo electrónico')).toBeVisible();
});
