import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { SUBJECT_SORTS, SUBJECT_VIEWS } from '../../lib/contracts/risk-subject.ts';
import { addMonths } from '../../lib/domain/period.ts';
import { dueF29Condition, dueF29State, periodFallingDue } from '../../server/features/risk-subjects/f29-state.ts';
import { riskSubjects } from '../../server/infra/database/schema/portfolio.ts';
import type { Client } from '../support/client.ts';
import { TODAY } from '../support/clock.ts';
import { connectTo } from '../support/open-database.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { f29Csv } from '../support/small-files.ts';

// Santiago skips the midnight that starts 6 September 2026.
const PORTFOLIO = [
  ['76900101-8', 'Viña Ñirre S.A.', 'small', '2026-09-01T02:30Z', 'high', 900],
  ['76900100-K', 'álamos del Sur', 'micro', '2026-09-06T03:59Z', 'low', 0],
  ['9000001-2', 'Berta Oyarzún', null, '2026-09-06T04:00Z', 'unknown', null],
  ['80001-5', 'Zinc 100% Chile', 'large', '2026-09-07T02:59Z', 'critical', 5_000_000_000],
  ['77100200-5', 'Casa_Matriz', 'medium', '2026-09-07T03:00Z', 'medium', 40],
  ['12345678-5', 'Dora Viñas', 'micro', '2026-10-01T12:00Z', 'unknown', null],
] as const;

let server: TestServer;
let user: Client;
beforeAll(async () => {
  server = await startServer();
  user = await server.signUp();
  await (await server.signUp()).addSubject('76900101-8', { name: 'Viña de otro estudio' });
  for (const [rut, name, ...columns] of PORTFOLIO) {
    const { id } = await user.addSubject(rut, { name });
    await server.sql(
      `update risk_subjects set segment = $2, created_at = $3, level = $4, exposure = $5,
         score = (array_position('{low,medium,high,critical}', $4::text) - 1) * 27,
         finding_count = coalesce(sign($5::bigint), 0) where id = $1`,
      [id, ...columns],
    );
  }
});
afterAll(() => server.stop());

const list = async (query: string) => (await user.get(`/api/risk-subjects?limit=50&${query}`)).body;

/** The first letter of each name, in order. */
async function initials(query: string): Promise<string> {
  const { riskSubjects, totalRiskSubjects } = await list(query);
  expect(totalRiskSubjects).toBe(riskSubjects.length);
  return riskSubjects.map(({ name }) => name[0]).join('');
}

test('by default it gives five, by name, with the total and the dates of the whole portfolio', async () => {
  const { body } = await user.get('/api/risk-subjects?type=&segment=&searchString=&startDate=');
  expect(body.riskSubjects.map(({ name }) => name[0]).join('')).toBe('áBCDV');
  const whole = { earliestDate: '2026-09-01T02:30:00.000Z', latestDate: '2026-10-01T12:00:00.000Z' };
  expect(body).toMatchObject({ totalRiskSubjects: 6, ...whole });
  expect((await user.get('/api/risk-subjects?page=2')).body.riskSubjects).toMatchObject([{ rut: '80001-5' }]);
  expect((await user.get('/api/risk-subjects?page=9')).body).toMatchObject({ riskSubjects: [], totalRiskSubjects: 6 });
  expect(await list('searchString=nadie')).toEqual({ riskSubjects: [], totalRiskSubjects: 0, ...whole });
});

test.each([
  ['VINA', 'DV'],
  ['ñirre sa', 'V'],
  ['sur Álamos', 'á'],
  ['76.900.101−8', 'V'],
  ['769001018', 'V'],
  ['76900100k', 'á'],
  ['76.900', 'áV'],
  ['09.000.001-2', 'B'],
  ['%', 'Z'],
  ['_', 'C'],
  ['\\', ''],
  ["'; --\u0000", ''],
])('searching for %j', async (text, expected) => {
  expect(await initials(`searchString=${encodeURIComponent(text)}`)).toBe(expected);
});

test.each([
  ['type=individual', 'BDZ'],
  ['type=Persona Jurídica', 'áCV'],
  ['type=otro', ''],
  ['segment=micro,large', 'áDZ'],
  ['segment=Pequeña empresa&segment=MEDIANA', 'CV'],
  ['segment=otro', ''],
  ['endDate=2026-08-31', 'V'],
  ['startDate=2026-09-06&endDate=2026-09-06', 'BZ'],
  ['level=unknown,critical', 'BDZ'],
  ['minExposure=40.5', 'VZ'],
  ['view=up-to-date', 'á'],
  ['view=with-exposure', 'CVZ'],
  ['view=not-assessed', 'BD'],
  ['type=company&segment=micro,small&searchString=viña', 'V'],
  ['order=DESC', 'ZVDCBá'],
  ['sortBy=rut', 'ZBDáVC'],
  ['sortBy=createdAt&order=desc', 'DCZBáV'],
  ['sortBy=segment', 'áDVCZB'],
  ['sortBy=exposure', 'áCVZBD'],
  ['sortBy=exposure&order=desc', 'ZVCáBD'],
  ['sortBy=level', 'áCVZBD'],
  ['sortBy=level&order=desc', 'ZVCáBD'],
])('%s', async (query, expected) => {
  expect(await initials(query)).toBe(expected);
});

test('every sort pages through each taxpayer once, and every view answers', async () => {
  for (const sortBy of SUBJECT_SORTS) {
    const pages = await Promise.all(
      [1, 2, 3].map((page) => user.get(`/api/risk-subjects?sortBy=${sortBy}&limit=2&page=${page}`)),
    );
    expect(new Set(pages.flatMap(({ body }) => body.riskSubjects.map(({ id }) => id))).size, sortBy).toBe(6);
  }
  for (const view of SUBJECT_VIEWS) expect((await user.get(`/api/risk-subjects?view=${view}`)).status, view).toBe(200);
});

test.each([
  'page=0',
  'limit=x',
  'sortBy=sealedClave',
  'order=up',
  'startDate=01-09-2026',
  'endDate=0000-01-01',
  'level=alto',
])('%s is a 400', async (query) => {
  expect((await user.get(`/api/risk-subjects?${query}`)).status).toBe(400);
});

describe('the F29 falling due', () => {
  test.each([
    ['2026-12-01', '2026-11'],
    ['2026-12-21', '2026-11'],
    ['2026-12-22', '2026-12'],
    ['2027-01-01', '2026-12'],
  ])('on %s it is that of %s', (today, period) => {
    expect(periodFallingDue(today)).toBe(period);
  });

  test('follows the uploads at once, the same in a row as in a filter', async () => {
    const analyst = await server.signUp();
    const thisMonth = TODAY.slice(0, 7);
    const [lastMonth, longAgo] = [addMonths(thisMonth, -1), addMonths(thisMonth, -4)];
    const [filed, late, silent] = await Promise.all(PORTFOLIO.slice(0, 3).map(([rut]) => analyst.addSubject(rut)));
    const { body } = await analyst.upload(
      'f29.csv',
      f29Csv([
        [filed.rut, lastMonth, 538, 1900],
        [late.rut, longAgo, 'SIN DECLARACION'],
        [late.rut, lastMonth, 'SIN DECLARACION'],
      ]),
    );
    const subject = async ({ id }) => (await analyst.get(`/api/risk-subjects/${id}`)).body;
    expect((await subject(filed)).lastF29).toEqual({ period: lastMonth, state: 'filed' });
    expect((await subject(late)).lastF29.state).toBe('missing');
    expect((await subject(silent)).f29.period).toBe(periodFallingDue());

    const { db, close } = await connectTo(server);
    const ids = [filed.id, late.id, silent.id];
    const expected = { [lastMonth]: ['filed', 'pending', 'unknown'], [thisMonth]: ['pending', 'pending', 'pending'] };
    for (const [period, states] of Object.entries(expected)) {
      const found = [];
      for (const state of ['filed', 'pending', 'unknown'] as const)
        for (const row of await db.select().from(riskSubjects).where(dueF29Condition(state, period))) {
          expect(dueF29State(row, period)).toBe(state);
          if (ids.includes(row.id)) found[ids.indexOf(row.id)] = state;
        }
      expect(found).toEqual(states);
    }
    await close();

    await analyst.delete(`/api/query/${body.files.find(({ rut }) => rut === filed.rut).queryId}`);
    expect(await subject(filed)).toMatchObject({ lastF29: null, dataUpdatedAt: null });
  });
});
