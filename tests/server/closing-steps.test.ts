import { expect, test } from 'vitest';
import { type ClientMonth, progressOf, seenOf } from '../../server/features/closing/step.ts';

const DRAFT = {
  dueOn: '2026-12-21',
  codes: { 538: 1900, 91: 1900 },
  unknown: [],
  complete: true,
  toPay: 1900,
  carriedForward: 0,
  missing: [],
  registers: 'a',
  filed: null,
};
const EMPTY: ClientMonth = {
  period: '2026-11',
  hasSales: false,
  hasPurchases: false,
  hasReturn: false,
  unfiledOn: null,
  draft: undefined,
  postponed: null,
  ticks: {},
};
const READY = { ...EMPTY, hasSales: true, hasPurchases: true, draft: DRAFT };

const drafted = (month: ClientMonth, change: object) => ({ ...month, draft: { ...month.draft, ...change } });

const filed = (month: ClientMonth, toPay: number) =>
  drafted(
    { ...month, hasReturn: true },
    { filed: { toPay, codes: { 91: toPay }, matches: toPay === month.draft.toPay } },
  );

function ticked(month: ClientMonth, ...steps): ClientMonth {
  const current = { ...month, ticks: { ...month.ticks } };
  for (const step of steps) {
    expect(progressOf(current).tickable).toContain(step);
    current.ticks[step] = { by: 'Ana', at: '2026-12-10T15:00:00Z', seen: seenOf(current, step) };
  }
  return current;
}

test('records alone take a month as far as ready, and an incomplete draft has no amount', () => {
  expect(progressOf({ ...EMPTY, hasSales: true })).toMatchObject({
    step: 'registers-missing',
    note: 'Falta el registro de compras.',
    toPay: null,
    tickable: ['filed'],
  });
  const incomplete = drafted(READY, { complete: false, unknown: ['48'] });
  expect(progressOf(incomplete)).toMatchObject({ step: 'draft-incomplete', toPay: null, tickable: ['filed'] });
  const missing = [{ input: 'purchases', period: '2026-11', message: 'Hay filas ilegibles.' }];
  expect(progressOf(drafted(incomplete, { missing })).step).toBe('registers-missing');
  expect(progressOf(READY)).toMatchObject({ step: 'ready', toPay: 1900 });
});

test('a return moves it with no tick, but only to paid if there is nothing to pay or its IVA is postponed', () => {
  expect(progressOf(filed(READY, 1900))).toMatchObject({ step: 'filed', note: null });
  expect(progressOf(filed(READY, 0))).toMatchObject({ step: 'paid', note: expect.stringContaining('no coincide') });
  expect(progressOf({ ...filed(READY, 1900), postponed: 'Postergó su IVA.' }).step).toBe('paid');
  expect(progressOf({ ...EMPTY, hasReturn: true })).toMatchObject({ step: 'filed', toPay: null });
});

test('people tick the rest, in order', () => {
  const steps = ['reviewed', 'told', 'filed', 'paid'];
  for (const [index, step] of steps.entries())
    expect(progressOf(ticked(READY, ...steps.slice(0, index + 1)))).toMatchObject({ step, sentBack: null });
  expect(progressOf(READY).tickable).toEqual(['reviewed', 'filed']);
});

test('a register that changes after review sends it back, and the client must be told the new amount', () => {
  const changed = drafted(ticked(READY, 'reviewed', 'told'), { registers: 'b', toPay: 2500, codes: { 91: 2500 } });
  expect(progressOf(changed)).toMatchObject({
    step: 'ready',
    sentBack: 'Los registros cambiaron después de la revisión: paga $2.500, no $1.900.',
    ticks: [],
  });
  expect(progressOf(ticked(changed, 'reviewed'))).toMatchObject({
    step: 'reviewed',
    sentBack: 'Al cliente se le avisó otro monto: paga $2.500, no $1.900.',
  });
  const sameAmount = drafted(ticked(READY, 'reviewed', 'told'), { codes: { 538: 2000, 537: 100, 91: 1900 } });
  expect(progressOf(sameAmount).sentBack).toMatch(/^El borrador cambió/);
  expect(progressOf(ticked(sameAmount, 'reviewed')).step).toBe('told');
});

test('a return that differs from the reviewed draft sends it back until someone reviews that return', () => {
  const reviewed = ticked(READY, 'reviewed', 'told');
  expect(progressOf(filed(reviewed, 1900))).toMatchObject({ step: 'filed', sentBack: null });
  const differing = filed(reviewed, 1000);
  expect(progressOf(differing)).toMatchObject({
    step: 'ready',
    sentBack: 'El F29 presentado difiere del borrador revisado: paga $1.000, no $1.900.',
  });
  const accepted = ticked(differing, 'reviewed');
  expect(progressOf(accepted)).toMatchObject({ step: 'filed', sentBack: null });
  expect(progressOf(filed(accepted, 1900)).step).toBe('filed');
  expect(progressOf(filed(accepted, 700)).step).toBe('ready');
});

test('evidence outweighs a tick', () => {
  const byHand = ticked(READY, 'reviewed', 'filed', 'paid');
  expect(progressOf({ ...byHand, unfiledOn: '2026-12-10' }).step).toBe('paid');
  expect(progressOf({ ...byHand, unfiledOn: '2026-12-11' })).toMatchObject({
    step: 'reviewed',
    sentBack: expect.stringContaining('no figuraba'),
  });
  expect(progressOf(filed(ticked(filed(READY, 1900), 'paid'), 2500))).toMatchObject({
    step: 'filed',
    sentBack: 'El F29 cambió después del pago: paga $2.500, no $1.900.',
  });
});

test('a month whose registers went away after its review can still be closed by hand', () => {
  const emptied = drafted({ ...ticked(READY, 'reviewed'), hasSales: false }, { complete: false, registers: 'b' });
  expect(progressOf(emptied).step).toBe('registers-missing');
  expect(progressOf(ticked(emptied, 'filed', 'paid')).step).toBe('paid');
});
