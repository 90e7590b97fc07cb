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
  today: '2026-12-15',
  dueOn: '2026-12-21',
  required: true,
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

const filed = (month: ClientMonth, toPay: number, fields = {}) =>
  drafted(
    { ...month, hasReturn: true },
    { filed: { toPay, codes: { 91: toPay }, unpaid: month.draft.toPay - toPay, carriedInExcess: 0, ...fields } },
  );

function ticked(month: ClientMonth, ...steps): ClientMonth {
  const current = { ...month, ticks: { ...month.ticks } };
  for (const step of steps) {
    expect(progressOf(current).tickable).toContain(step);
    current.ticks[step] = { by: 'Ana', at: '2026-12-10T15:00:00Z', seen: seenOf(current, step), replaced: [] };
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

test('a return moves it with no tick, and only its code 91 decides whether there is anything to pay', () => {
  expect(progressOf(filed(READY, 1900))).toMatchObject({ step: 'filed', note: null, stillToPay: 1900 });
  const postponing = (toPay: number) => ({ ...filed(READY, toPay, { unpaid: 0 }), postponed: 'Postergó su IVA.' });
  expect(progressOf(postponing(100))).toMatchObject({ step: 'filed', stillToPay: 100 });
  expect(progressOf(postponing(0))).toMatchObject({ step: 'paid', stillToPay: 0 });
  expect(progressOf({ ...EMPTY, hasReturn: true })).toMatchObject({ step: 'filed', stillToPay: null });
  expect(progressOf({ ...EMPTY, required: false }).step).toBe('not-required');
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

test('a return that differs from the records stays filed, and is not done while it leaves something owing', () => {
  const reviewed = ticked(READY, 'reviewed');
  expect(progressOf(filed(reviewed, 0))).toMatchObject({ step: 'filed', declared: 0, stillToPay: 1900 });
  expect(progressOf({ ...filed(reviewed, 1000), today: '2026-12-22' }).sentBack).toBe(
    'Según sus registros, el F29 presentado declara $900 de menos. Rectificarlo sin recargos era posible hasta el 21-12-2026.',
  );
  expect(progressOf(ticked(filed(reviewed, 2000), 'paid'))).toMatchObject({
    step: 'paid',
    owed: 2000,
    sentBack: expect.stringContaining('declara $100 de más'),
  });
  expect(progressOf(ticked(filed(reviewed, 1900, { carriedInExcess: 50 }), 'paid'))).toMatchObject({
    step: 'filed',
    stillToPay: 0,
    sentBack: expect.stringContaining('deja $50 de remanente de más'),
  });
  const misread = filed(reviewed, 1000, { doubt: 'Sus totales no cuadran.' });
  expect(progressOf(misread)).toMatchObject({ difference: null, note: 'Sus totales no cuadran.' });
});

test('evidence outweighs a tick, and never changes its amount', () => {
  const byHand = ticked(READY, 'reviewed', 'filed', 'paid');
  expect(progressOf({ ...byHand, unfiledOn: '2026-12-10' }).step).toBe('paid');
  expect(progressOf({ ...byHand, unfiledOn: '2026-12-11' })).toMatchObject({
    step: 'reviewed',
    stillToPay: 1900,
    sentBack: expect.stringContaining('no figuraba'),
    pastTicks: [{ step: 'filed' }, { step: 'paid', amount: 1900 }],
  });
  expect(progressOf(filed(byHand, 2500))).toMatchObject({ step: 'filed', note: 'Se pagaron $1.900, y faltan $600.' });
  expect(progressOf(drafted(byHand, { toPay: 1500 }))).toMatchObject({ step: 'paid', note: 'Se pagaron $1.900.' });
});

test('a payment ticked with no amount is asked for once the amount is known', () => {
  const { ticks } = ticked(EMPTY, 'filed', 'paid');
  expect(progressOf({ ...READY, ticks })).toMatchObject({ step: 'filed', stillToPay: null });
  expect(progressOf(ticked({ ...READY, ticks }, 'paid'))).toMatchObject({ step: 'paid', paid: 1900 });
});

test('a month whose registers went away after its review can still be closed by hand', () => {
  const emptied = drafted({ ...ticked(READY, 'reviewed'), hasSales: false }, { complete: false, registers: 'b' });
  expect(progressOf(emptied).step).toBe('registers-missing');
  expect(progressOf(ticked(emptied, 'filed', 'paid')).step).toBe('paid');
});
