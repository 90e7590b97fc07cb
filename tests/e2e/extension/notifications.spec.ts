import { formatPesos } from '../../../lib/domain/pesos.ts';
import { LEVEL_LABELS } from '../../../lib/domain/risk-level.ts';
import { addInvented, owing } from '../../support/invented-subjects.ts';
import { evaluateAll, fetched, startRun } from '../../support/runs.ts';
import { expect } from '../support/extension.ts';
import { SLOW } from '../support/slow.ts';
import { test } from './held-runs.ts';
import { AROMOS } from './sii-pages.ts';
import { recordNotifications, watchToolbar } from './toolbar.ts';

/** The alarm that wakes a stopped worker rings every 30 s. */
const BY_THE_ALARM = { timeout: 100_000 };

const allAcknowledged = (analyst) =>
  expect.poll(() => fetched(analyst, '/api/notifications')).toEqual({ notifications: [] });

test('a run from any client notifies once, and a click opens its quick view', async ({ extension, panel, analyst }) => {
  const subject = await addInvented(analyst, owing(1));
  const shown = await recordNotifications(extension);
  const { result } = await analyst.evaluate(subject.id);
  await allAcknowledged(analyst);

  const [notification, ...others] = await shown();
  expect(others).toEqual([]);
  expect(result.exposure).toBeGreaterThan(0);
  for (const part of [subject.name, LEVEL_LABELS[result.level], formatPesos(result.exposure)])
    expect(notification.text.toLowerCase()).toContain(part.toLowerCase());

  await (await extension.worker()).evaluate((key) => chrome.notifications.onClicked.dispatch(key), notification.key);
  await expect(panel).toHaveURL(new RegExp(`#/contribuyentes/quickview/${subject.id}$`));
});

test('a failed run notifies, and a batch gives one summary', SLOW, async ({ extension, panel: _, analyst }) => {
  const shown = await recordNotifications(extension);
  const withNoData = await analyst.addSubject(AROMOS.rut, { name: AROMOS.name });
  expect((await analyst.evaluate(withNoData.id)).status).toBe(6);
  await allAcknowledged(analyst);
  for (const seed of [1, 2]) await addInvented(analyst, owing(seed));
  await evaluateAll(analyst);
  await allAcknowledged(analyst);
  expect(await shown()).toMatchObject([
    { text: expect.stringContaining(AROMOS.name) },
    { text: expect.stringMatching(/2 contribuyentes evaluados.*1 con error/) },
  ]);
});

test('the setting hides amounts, or turns them off', SLOW, async ({ extension, panel: _, analyst }) => {
  const { id, name } = await addInvented(analyst, owing(1));
  const shown = await recordNotifications(extension);
  for (const notifications of ['off', 'no-amounts']) {
    await analyst.patch('/api/account', { notifications });
    await analyst.evaluate(id);
    await allAcknowledged(analyst);
  }
  expect(await shown()).toMatchObject([{ text: expect.stringContaining(name) }]);
  expect((await shown())[0].text).not.toContain('$');
});

test(
  'a run that ends with the panel closed and the worker stopped notifies exactly once',
  SLOW,
  async ({ extension, panel, analyst, sources }) => {
    const [first, second] = [await addInvented(analyst, owing(1)), await addInvented(analyst, owing(2))];
    const toolbar = await watchToolbar(extension);
    await extension.closePanel(panel);
    sources.hold();
    const run = await startRun(analyst, first.id);
    await expect.poll(toolbar.badge).toBe('1');
    await extension.stopWorker();
    sources.release();
    await analyst.ended(run._id);

    await expect.poll(toolbar.notifications, BY_THE_ALARM).toEqual([expect.stringContaining(first.id)]);
    await expect.poll(toolbar.badge).toBe('');

    await toolbar.dismiss((await toolbar.notifications())[0]);
    await extension.stopWorker();
    await analyst.evaluate(second.id);
    await extension.openPanel();
    await allAcknowledged(analyst);
    expect(await toolbar.notifications()).toEqual([expect.stringContaining(second.id)]);
  },
);

test(
  'after a browser restart it is signed in, and tells what ended meanwhile',
  SLOW,
  async ({ extension, panel: _, analyst }) => {
    const { id } = await addInvented(analyst, owing(1));
    await extension.context.close();
    await analyst.evaluate(id);
    await extension.launch();

    const toolbar = await watchToolbar(extension);
    await expect.poll(toolbar.notifications, BY_THE_ALARM).toEqual([expect.stringContaining(id)]);
    expect(await toolbar.disk()).not.toContain((await toolbar.token()).split('.')[2]);
    await expect((await extension.openPanel()).getByRole('link', { name: 'Resumen' })).toBeVisible();
  },
);
