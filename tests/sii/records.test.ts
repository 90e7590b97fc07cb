import { describe, expect, test } from 'vitest';
import type { Slot } from '../../lib/domain/sii-slots.ts';
import { SiiFailure } from '../../lib/sii/failure.ts';
import { documentsOf } from '../../lib/sii/rcv-replies.ts';
import { readSlot } from '../../lib/sii/slots.ts';
import { walkMonths } from '../../lib/sii/walk.ts';
import { contentOf } from '../../server/features/sii/sync/pack-readings.ts';
import { documentAt } from '../../server/tax/records/rcv/document-rows.ts';
import { IssuerMark } from '../../server/tax/records/rcv/documents.ts';
import { simulatorForTests } from '../sii-simulator/for-tests.ts';
import { type FaultKind, monthsAgo } from '../sii-simulator/index.ts';

const { simulator, signedIn } = simulatorForTests();
const taxpayer = simulator.add({ seed: 2, months: 4, documentsPerMonth: 30, lastPeriod: monthsAgo(2) });
const month = taxpayer.months.find(
  ({ f29, books }) => f29.codes[89] > 0 && books.sales.some(({ type }) => type === 61),
);
const EMPTY_MONTH = monthsAgo(20);

const keyOf = (period: string) => ({ rut: taxpayer.rut, period, open: false });
const read = (slot: Slot, period = month.period, known = null, overrides = {}) =>
  signedIn(taxpayer, (sii) => readSlot(sii, keyOf(period), { slot, known }), overrides);
const partsOfReading = async (key, reading) => (await contentOf(key, reading)).parts;
const parts = async (slot: Slot, period = month.period) => partsOfReading(keyOf(period), await read(slot, period));
const rowsOf = ({ documents }) => Array.from({ length: documents.count }, (_, row) => documentAt(documents, row));
const facts = (rows) =>
  rows.map((row) => [row.type, row.rut, row.folio, row.name, row.date, row.net, row.vat, row.total].join()).sort();
const rcvCalls = () => simulator.log.filter(({ book }) => book).map(({ call }) => call);
const failure = (attempt: Promise<unknown>) =>
  attempt.then(
    () => 'no failure',
    (error) => error.kind ?? error,
  );

describe('the RCV', () => {
  test.each(['sales', 'purchases'] as const)('gives every document of %s, with its type', async (book) => {
    const [register] = await parts(book);
    expect(facts(rowsOf(register))).toEqual(facts(month.books[book]));
    expect(register.itemised).toBe(true);
    expect(rcvCalls()).toEqual(['getResumen', expect.stringMatching(/Export$/)]);
  });

  test.each<[string, () => unknown]>([
    ['is gone', () => Object.assign(simulator.switches, { exportCall: false })],
    ['is short', () => simulator.switches.faults.push({ call: 'getDetalleVentaExport', kind: 'short-detail' })],
    ['has a name with a separator', () => Object.assign(month.books.sales[0], { name: 'PEUMO; BOLDO Y CIA' })],
  ])('lists each type, not itemised, where the Export call %s', async (_, spoil) => {
    const { name } = month.books.sales[0];
    spoil();
    const {
      parts: [register],
      whole,
    } = await contentOf(keyOf(month.period), await read('sales'));
    expect([facts(rowsOf(register)), register.itemised, whole]).toEqual([facts(month.books.sales), false, false]);
    month.books.sales[0].name = name;
  });

  test.each(['code-3', 'no-rows', 'null-data'] as const)(
    'goes on to the deferred download after an Export with %s',
    async (kind) => {
      simulator.switches.faults = [{ call: 'getDetalleVentaExport', kind }];
      expect(facts(rowsOf((await parts('sales'))[0]))).toEqual(facts(month.books.sales));
      expect(simulator.calls('obtenerArchivoBLOB')).not.toEqual([]);
    },
  );

  test('keeps credit notes positive, and takes boletas from the summary alone', async () => {
    const [register, summary] = await parts('sales');
    expect(rowsOf(register).find(({ type }) => type === 61).vat).toBeGreaterThan(0);
    expect(summary.rows.find(({ type }) => type === 39)).toMatchObject(month.receipts.find(({ type }) => type === 39));
    expect(rowsOf(register).filter(({ type }) => type === 39 || type === 48)).toEqual([]);
  });

  test.each([true, false])("keeps the SII's mark on a supplier, where the summary tells: %s", async (summaryMarks) => {
    simulator.switches.summaryMarks = summaryMarks;
    const marked = month.books.purchases[0].rut;
    taxpayer.aggressiveSuppliers = [marked];
    const rows = rowsOf((await parts('purchases'))[0]);
    expect(rows.map(({ issuerMark }) => issuerMark)).toEqual(
      rows.map(({ rut }) => (rut === marked ? IssuerMark.Aggressive : IssuerMark.Unmarked)),
    );
  });

  test('leaves marks unknown, and the month to be read again, where they are announced and cannot be listed', async () => {
    taxpayer.aggressiveSuppliers = [month.books.purchases[0].rut];
    simulator.switches.faults = [{ call: 'getDetalleCompra', kind: 'html' }];
    const { parts, whole } = await contentOf(keyOf(month.period), await read('purchases'));
    taxpayer.aggressiveSuppliers = [];
    expect([new Set(parts[0].documents.issuerMark), whole]).toEqual([new Set([IssuerMark.Unknown]), false]);
  });

  test('reads the IVA retained on a factura de compra, wherever it is written', () => {
    const row = {
      detRutDoc: 9000001,
      detNroDoc: 4,
      detFchDoc: '04/05/2026',
      detMntNeto: 1000,
      detMntIVA: 190,
      detMntTotal: 1000,
    };
    const data = [{ detIVARetTotal: 190 }, { totalDtoiMontoImp: 190 }, { detIVARetTotal: 190, totalDtoiMontoImp: 190 }];
    const text = JSON.stringify({ data: data.map((more) => ({ ...row, ...more })), respEstado: { codRespuesta: 0 } });
    expect(documentsOf({ status: 200, text }, 'purchases', 46)).toMatchObject(
      data.map(() => ({ rut: '9000001-2', retainedVat: 190, otherTaxes: 0 })),
    );
  });

  test.each([0, 3, 99] as const)('takes code %i on a summary for an empty month', async (emptyCode) => {
    simulator.switches.emptyCode = emptyCode;
    expect(await read('sales', EMPTY_MONTH)).toMatchObject({ fingerprint: '', summary: { lines: [] }, documents: [] });
  });

  test('does not take a summary with no data for an empty month, where the book has rows', async () => {
    simulator.switches.faults = [{ call: 'getResumen', kind: 'null-data' }];
    expect(await failure(read('sales'))).toBe('unconfirmed-empty');
  });

  test('does not take a period out of range for an empty month', async () => {
    expect(await failure(read('sales', '2016-01'))).toBe('out-of-range');
  });

  test.each(['sales', 'purchases'] as const)('takes the deferred route for %s too many to list', async (book) => {
    simulator.switches.detailLimit = 5;
    const [register] = await parts(book);
    expect(simulator.calls('obtenerArchivoBLOB').length).toBeGreaterThan(0);
    expect(facts(rowsOf(register))).toEqual(facts(month.books[book]));
  });

  test('counts the rows of a deferred file against the summary', async () => {
    simulator.switches.detailLimit = 5;
    const reading = await read('sales');
    reading.files[0].counts.set(reading.files[0].onlyType, 999);
    expect(await failure(partsOfReading(keyOf(month.period), reading))).toBe('count-mismatch');
  });

  test('asks for no detail while the summary is as it was', async () => {
    const { fingerprint } = await read('sales');
    simulator.reset();
    expect((await read('sales', month.period, fingerprint)).kind).toBe('unchanged');
    expect(rcvCalls()).toEqual(['getResumen']);
  });
});

describe('a bad reply is never "no data"', () => {
  const everywhere: [FaultKind, string][] = [
    ['html', 'unexpected'],
    ['empty-object', 'unexpected'],
    ['code-2', 'unexpected'],
    ['code-98', 'unexpected'],
    ['foreign-redirect', 'unexpected'],
    ['http-500', 'unavailable'],
    ['unavailable', 'unavailable'],
    ['cgi-fault', 'unavailable'],
    ['captcha', 'captcha'],
    ['throttled', 'throttled'],
    ['http-429', 'throttled'],
    ['limit-429', 'throttled'],
    ['limit-passed', 'throttled'],
    ['limit-503', 'throttled'],
    ['limit-message', 'throttled'],
    ['limit-to-login', 'throttled'],
    ['dead-second-login', 'signed-out'],
    ['waiting-room', 'waiting-room'],
    ['queue-it', 'waiting-room'],
    ['dead-redirect', 'signed-out'],
    ['dead-script', 'signed-out'],
    ['dead-401', 'signed-out'],
    ['reset', 'unreachable'],
  ];
  test.each(everywhere)('%s is %s, on every call', async (kind, expected) => {
    for (const [call, slot] of [
      ['getResumen', 'sales'],
      ['getDetalleCompra', 'purchases'],
      ['getDeclaracionConEstados', 'f29'],
      ['getDeclaracionConCondicionesYTipoPropuesta', 'proposal'],
      ['TMBCOC_InformeAnualBheRec.cgi', 'fees-received'],
      ['bte_indiv_cons2', 'fees-third-party'],
    ] as const) {
      simulator.switches.faults = [call, `${call}Export`].map((call) => ({ call, kind }));
      expect([call, await failure(read(slot))]).toEqual([call, expected]);
    }
    expect(simulator.log.every(({ request }) => /^(zeusr?|www4|loa)\.sii\.cl$/.test(request.url.host))).toBe(true);
    expect(simulator.sessions.size).toBe(0);
  });

  test.each<[string, FaultKind, string]>([
    ['getResumen', 'renamed-fields', 'unexpected'],
    ['getDetalleVenta', 'renamed-fields', 'unexpected'],
    ['getDetalleVenta', 'short-detail', 'count-mismatch'],
    ['getDetalleVenta', 'code-3', 'count-mismatch'],
    ['getDetalleVenta', 'captcha-message', 'captcha'],
  ])('%s with %s is %s', async (call, kind, expected) => {
    Object.assign(simulator.switches, { exportCall: false, faults: [{ call, kind }] });
    expect(await failure(read('sales'))).toBe(expected);
  });

  test('code 99 on a detail that the summary announces is not an empty one', async () => {
    simulator.switches.faults = [
      { call: 'getDetalleVentaExport', kind: 'code-99' },
      { call: 'getCtrlAsync', kind: 'code-2' },
    ];
    expect(await failure(read('sales'))).toBe('unexpected');
  });

  test('a passing fault is retried, and a lasting one only twice', async () => {
    simulator.switches.faults = [{ call: 'getResumen', kind: 'http-500', times: 2 }];
    expect((await read('sales')).kind).toBe('register');
    simulator.reset();
    simulator.switches.faults = [{ call: 'getResumen', kind: 'http-500' }];
    await failure(read('sales'));
    expect(simulator.calls('getResumen')).toHaveLength(3);
  });

  test('the limit reply is never retried, whatever its status', async () => {
    simulator.switches.faults = [{ call: 'getResumen', kind: 'limit-503' }];
    await failure(read('sales'));
    expect(simulator.calls('getResumen')).toHaveLength(1);
  });

  test('a call that hangs times out', async () => {
    simulator.switches.faults = [{ call: 'getResumen', kind: 'hang' }];
    const attempt = signedIn(taxpayer, (sii, link) => {
      link.timeoutMs = 50;
      return readSlot(sii, keyOf(month.period), { slot: 'sales', known: null }).finally(() => {
        link.timeoutMs = undefined;
      });
    });
    expect(await failure(attempt)).toBe('timeout');
    expect(simulator.sessions.size).toBe(0);
  });
});

describe('the F29', () => {
  const row = (estadoDeclaracionId: number) => ({ folio: 1, codigo: '1', estadoDeclaracionId });

  test('is listed with the token and the form id that the SII needs, and read from its PDF', async () => {
    const [filing] = await parts('f29');
    expect(filing.returns).toMatchObject([{ folio: month.f29.folio, filedOn: month.f29.filedOn, doubt: null }]);
    expect(filing.returns[0].codes).toMatchObject(month.f29.codes);
  });

  test('keeps code 755 where the IVA was postponed', async () => {
    simulator.switches.postponeVat = true;
    const [{ codes, doubt }] = (await parts('f29'))[0].returns;
    expect([codes[755], codes[89] ?? 0, doubt]).toEqual([month.f29.codes[89], 0, null]);
  });

  test('gives the original and its correction, in order', async () => {
    const { period, f29 } = taxpayer.months[0];
    taxpayer.corrections = { [period]: { folio: '9900000001', filedOn: `${monthsAgo(1)}-02`, codes: f29.codes } };
    const [{ returns }] = await parts('f29', period);
    taxpayer.corrections = {};
    expect(returns.map(({ folio, isCorrection }) => [folio, isCorrection])).toEqual([
      [f29.folio, false],
      ['9900000001', true],
    ]);
  });

  test('drafts and rejected returns are not returns', async () => {
    const rows = [10, 12, 40, 70].map(row);
    taxpayer.otherListRows = { [EMPTY_MONTH]: rows, [month.period]: rows };
    expect(await parts('f29', EMPTY_MONTH)).toMatchObject([{ kind: 'filing', returns: [] }]);
    expect((await read('f29')).forms).toHaveLength(1);
  });

  test.each([42, 67, 999])('state %i alone is not "none filed"', async (state) => {
    taxpayer.otherListRows = { [EMPTY_MONTH]: [row(state)] };
    expect(await failure(read('f29', EMPTY_MONTH))).toBe('unsettled-return');
  });

  test('a page in place of the PDF is a failure', async () => {
    taxpayer.otherListRows = { [EMPTY_MONTH]: [row(1)] };
    expect(await failure(read('f29', EMPTY_MONTH))).toBe('unreadable-form');
  });

  test("another month's PDF is refused", async () => {
    expect(await failure(partsOfReading(keyOf(EMPTY_MONTH), await read('f29')))).toBe('unreadable-form');
  });
});

describe('a walk over the months', () => {
  const months = Array.from({ length: 12 }, (_, index) => ({
    period: monthsAgo(index + 1),
    open: false,
    wanted: (['sales', 'f29', 'fees-received'] as const).map((slot) => ({ slot, known: null })),
  }));
  async function walk(failOn: (slot: Slot, period: string) => SiiFailure | false) {
    const asked = [];
    const kept = [];
    const result = await walkMonths(months, {
      async read({ period }, { slot }) {
        asked.push(slot);
        const fault = failOn(slot, period);
        if (fault) throw fault;
        return slot;
      },
      keep: async (_, slots) => kept.push(...slots) && [],
      onProgress() {},
    });
    return { ...result, asked, kept };
  }

  test('leaves a failing service alone, and goes on with the other', async () => {
    const { asked, kept, misses } = await walk((slot) => slot === 'sales' && new SiiFailure('unexpected'));
    expect(asked.filter((slot) => slot === 'sales')).toHaveLength(6);
    expect(kept).toEqual(Array(12).fill(['f29', 'fees-received']).flat());
    expect(misses).toHaveLength(12);
  });

  test('stops at a captcha, and keeps what it had of that month', async () => {
    const { asked, kept, stoppedBy } = await walk(
      (slot, period) => slot === 'f29' && period === monthsAgo(2) && new SiiFailure('captcha'),
    );
    expect([asked.length, kept.length, stoppedBy]).toEqual([5, 4, 'captcha']);
  });

  test.each(['captcha', 'signed-out'] as const)("%s on the fees' host ends only the fees", async (kind) => {
    const { asked, kept, stoppedBy } = await walk((slot) => slot === 'fees-received' && new SiiFailure(kind));
    expect([asked.length, kept.length, stoppedBy]).toEqual([25, 24, null]);
  });
});
