import { describe, expect, test } from 'vitest';
import { readProfile } from '../../lib/sii/profile.ts';
import { readSlot } from '../../lib/sii/slots.ts';
import { contentOf } from '../../server/features/sii/sync/pack-readings.ts';
import { simulatorForTests } from '../sii-simulator/for-tests.ts';
import { monthsAgo } from '../sii-simulator/index.ts';

const { simulator, signedIn } = simulatorForTests();
const PERIOD = monthsAgo(2);
const EMPTY = monthsAgo(9);
const boletas = [
  { withheld: 1_525_000, name: 'ANA "NITA" PEÑA' },
  { withheld: 30_500, state: 'ANULADA' },
  { state: 'X' },
  {},
  {},
];
const taxpayer = simulator.add(
  { seed: 6 },
  {
    fees: { [PERIOD]: boletas },
    thirdPartyFees: { [PERIOD]: boletas },
    issuedFees: { [PERIOD]: [{ withheld: 30_500 }, { withheld: 61_000, own: true }, { own: true, state: 'ANULADA' }] },
    letters: [{ id: 7, title: '<img src=x> Aviso &\n recordatorio', date: '2026-11-30' }],
  },
);

async function read(slot, period = PERIOD, rut = taxpayer.rut) {
  const month = { rut, period, open: false };
  return contentOf(month, await signedIn(taxpayer, (sii) => readSlot(sii, month, { slot, known: null })));
}

describe.each(['fees-received', 'fees-third-party'])('%s', (book) => {
  test.each([
    [100, 1],
    [2, 1],
    [2, 2],
  ])('gives every boleta, at %i a page with the second numbered %i', async (feesPerPage, secondFeePage) => {
    Object.assign(simulator.switches, { feesPerPage, secondFeePage });
    const { parts, problems } = await read(book);
    expect(parts).toMatchObject([{ kind: 'fees', book, period: PERIOD, partial: null }]);
    expect(parts[0].receipts).toMatchObject([
      {
        folio: 1,
        date: `${PERIOD}-15`,
        name: 'ANA "NITA" PEÑA',
        gross: 10_000_000,
        withheld: 1_525_000,
        paid: 8_475_000,
      },
      { annulled: true },
      ...Array(3).fill({ annulled: false, withheld: 15_250 }),
    ]);
    expect(problems).toEqual([{ line: 3, message: expect.stringContaining('«X»') }]);
  });

  test('knows a month with none', async () => {
    expect(await read(book, EMPTY)).toMatchObject({ fingerprint: '', parts: [{ receipts: [], partial: null }] });
  });

  test("reads nothing of the holder's for another taxpayer", async () => {
    await expect(read(book, PERIOD, '76900101-8')).rejects.toMatchObject({
      kind: expect.stringMatching(/not-authorised|other-taxpayer/),
    });
  });
});

test("a page's sums may count its annulled boletas, but not miss a row", async () => {
  Object.assign(simulator.switches, { feesPerPage: 2, annulledFeesAdd: true });
  expect((await read('fees-received')).parts[0].partial).toBeNull();
  const month = { rut: taxpayer.rut, period: PERIOD, open: false };
  const reading = await signedIn(taxpayer, (sii) => {
    const ask = (call) => sii.ask(call).then((reply) => ({ ...reply, text: reply.text.replace('+= ', '+= 1') }));
    return readSlot({ ...sii, ask }, month, { slot: 'fees-received', known: null });
  });
  expect(reading.partial).toBe('sus filas no suman su total');
});

test('boletas issued say who pays each retention', async () => {
  simulator.switches.feesPerPage = 2;
  const [part] = (await read('fees-issued')).parts;
  expect(part).toMatchObject({ book: 'fees-issued', partial: null });
  expect(part.receipts).toMatchObject([
    { withheld: 30_500, ownWithheld: 0 },
    { withheld: 0, ownWithheld: 61_000, paid: 400_000 },
    { annulled: true },
  ]);
});

test.each([
  [[{ atrCodigo: '14D1', fechaTermino: '31-12-2025' }, { atrCodigo: '14TT' }], 'pro-pyme-transparent', null],
  [[{ atrCodigo: '14D1' }, { atrCodigo: '14TT' }], null, null],
  [[{ atrCodigo: 'SGPE', valor: 'Categor\x1a\x1a\x1aa del Contribuyente = 2' }], null, 'second'],
])("Mi SII's attributes %j give the regime and the category", async (attributes, regime, category) => {
  taxpayer.attributes = attributes;
  expect(await signedIn(taxpayer, (sii) => readProfile(sii, taxpayer.rut))).toMatchObject({ regime, category });
});

test('a month of fees whose further pages never come is partial', async () => {
  Object.assign(simulator.switches, { feesPerPage: 2, secondFeePage: null });
  expect(await read('fees-received')).toMatchObject({
    whole: false,
    parts: [{ partial: 'el SII anuncia 5 boletas y entregó 2' }],
  });
  expect(simulator.calls('TMBCOC_InformeMensualBheRec.cgi')).toHaveLength(3);
});

test.each([PERIOD, EMPTY])('so is %s where the yearly report differs', async (period) => {
  taxpayer.yearlyFees = { [period]: [{}] };
  const { parts } = await read('fees-received', period);
  taxpayer.yearlyFees = {};
  expect(parts[0].partial).toContain('informe anual');
});

test.each([
  ['TMBCOC_InformeAnualBheRec.cgi', 'fees-received'],
  ['TMBCOC_InformeMensualBheRec.cgi', 'fees-received'],
  ['bte_indiv_cons2', 'fees-third-party'],
  ['getDeclaracionConCondicionesYTipoPropuesta', 'proposal'],
])('a renamed field of %s is a failure', async (call, slot) => {
  simulator.switches.faults = [{ call, kind: 'renamed-fields' }];
  await expect(read(slot)).rejects.toMatchObject({ kind: 'unexpected' });
});

describe('the propuesta', () => {
  const { codes } = taxpayer.months.find(({ period }) => period === PERIOD).f29;

  test('has amounts and the PPM rate, and no total or identity', async () => {
    const { proposal } = await read('proposal');
    expect(proposal).toMatchObject({ proposed: true, codes: { 502: codes[502], 520: codes[520], 115: codes[115] } });
    for (const code of ['1', '9', '538', '91']) expect(proposal.codes).not.toHaveProperty(code);
  });

  test.each(['type-48', 'null', 'null-list'] as const)(
    'that does not exist (%s) still gives the rate',
    async (emptyProposal) => {
      simulator.switches.emptyProposal = emptyProposal;
      expect((await read('proposal', EMPTY)).proposal).toEqual({ proposed: false, codes: { 115: codes[115] } });
    },
  );

  test('says so when the rate cannot be read', async () => {
    simulator.switches.faults = [{ call: 'getTasaPPMO', kind: 'renamed-fields' }];
    expect(await read('proposal')).toMatchObject({ failure: 'unexpected', proposal: { proposed: true } });
  });
});

describe('notices and letters', () => {
  test('are listed word for word, by their day in Chile, and never opened', async () => {
    const letter = { id: '7', date: '2026-11-30', title: '<img src=x> Aviso & recordatorio' };
    expect(await read('notices')).toMatchObject({ failure: null, lists: { formal: [], letters: [letter] } });
    expect(simulator.calls('CViewCarta.cgi').map(({ request }) => request.body)).toEqual([
      'opc=41&VIEW=1',
      'opc=40&VIEW=1',
    ]);
  });

  test("tell a dead session by Mi SII's code", async () => {
    simulator.switches.faults = [{ call: 'CViewCarta.cgi', kind: 'dead-code' }];
    await expect(read('notices')).rejects.toMatchObject({ kind: 'signed-out' });
  });

  test.each(['html', 'empty-object', 'renamed-fields', 'null-data', 'short-detail'] as const)(
    'with %s are unknown, not none',
    async (kind) => {
      simulator.switches.faults = [{ call: 'CViewCarta.cgi', kind }];
      expect(await read('notices')).toMatchObject({ failure: expect.any(String), lists: { letters: null } });
    },
  );
});
