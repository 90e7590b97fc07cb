import { afterAll, beforeAll, expect, test } from 'vitest';
import { SUBJECT_SORTS, SUBJECT_VIEWS } from '../../lib/contracts/risk-subject.ts';
import type { Client } from '../support/client.ts';
import { startServer, type TestServer } from '../support/server.ts';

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
  for (const [rut, name, segment, createdAt, level, exposure] of PORTFOLIO) {
    const { id } = await user.addSubject(rut, { name });
    await server.sql('update risk_subjects set segment = $2, created_at = $3 where id = $1', [id, segment, createdAt]);
    await server.sql(
      `update standings set level = $2, exposure = $3, finding_count = coalesce(sign($3::bigint), 0),
         score = (array_position('{low,medium,high,critical}', $2::text) - 1) * 27 where risk_subject_id = $1`,
      [id, level, exposure],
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
