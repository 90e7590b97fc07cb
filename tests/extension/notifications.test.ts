import { expect, it } from 'vitest';
import { deliverNotifications, pathOfKey } from '@/entrypoints/background/notifications';

const IDS = ['a', 'b', 'c'];

/** A server, a tray and a disk. The worker dies just after the step numbered `diesAfter` takes effect. */
function world(diesAfter: number) {
  let pending = IDS.map((id) => ({ id, title: id, message: '', path: `/contribuyentes/quickview/${id}` }));
  let ledger = null;
  let steps = 0;
  const shown: string[] = [];
  const step = async <Result>(result?: Result) => {
    if (++steps === diesAfter) throw new Error('stopped');
    return result;
  };
  const call = (_name, { body }) => {
    if (body) pending = pending.filter(({ id }) => !body.ids.includes(id));
    return step({ notifications: pending });
  };
  const onScreen = new Set<string>();
  const tray = { showing: () => step([...onScreen]), show: (key) => step(shown.push(key) && onScreen.add(key)) };
  const write = (ids) => {
    ledger = [...ids];
    return step();
  };
  const deliver = () => deliverNotifications(call, tray, { read: () => step(ledger), write });
  return { deliver, shown, onScreen, pending: () => pending };
}

it.each([1, 2, 3, 4, 5, 6, 7, 8, 9, 10])('shows each once if the worker is stopped after step %i', async (step) => {
  const { deliver, shown, pending } = world(step);
  await expect(deliver()).rejects.toThrow('stopped');
  await deliver();
  await deliver();
  expect(shown.map(pathOfKey)).toEqual(IDS.map((id) => `/contribuyentes/quickview/${id}`));
  expect(pending()).toEqual([]);
});

it('does not bring back one that the user closed before it was acknowledged', async () => {
  const { deliver, shown, onScreen } = world(9);
  await expect(deliver()).rejects.toThrow('stopped');
  onScreen.clear();
  await deliver();
  expect(shown).toHaveLength(3);
});

it('never opens a path outside the app', () => {
  expect(pathOfKey('a //elsewhere.example')).toBe('/dashboard');
});
