import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Client, succeeded } from '../support/client.ts';
import { fetched } from '../support/runs.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { f29Csv } from '../support/small-files.ts';
import { FEES_NAME, feeReport, girosText, payrollCsv, payrollName } from '../support/withholding-files.ts';

const RUT = '76900101-8';

let server: TestServer;
let user: Client;
let id: string;
beforeAll(async () => {
  server = await startServer();
  user = await server.signUp({ name: 'Ana Rojas' });
  ({ id } = await user.addSubject(RUT));
  const codes = [502, 538, 755].map((code): [string, string, number, number] => [RUT, '2026-05', code, 190_000]);
  succeeded(await user.upload('f29.csv', f29Csv(codes)));
});
afterAll(() => server.stop());

const evaluate = async () => (await user.evaluate(id)).riskAssessment;
const outdated = async () => (await fetched(user, `/api/risk-subjects/${id}`)).assessment.outdated;

test('a mark says who and when, outdates the result, reaches the next one, and can be withdrawn', async () => {
  const path = `/api/risk-subjects/${id}/paid-postponements`;
  expect((await evaluate()).payments).toMatchObject([{ state: 'unconfirmed' }]);
  const marked = succeeded(await user.put(`${path}/2026-05`, {}));
  expect(marked.marks).toEqual([{ period: '2026-05', by: 'Ana Rojas', at: expect.stringMatching(/^2026-12-15/) }]);
  expect(await outdated()).toEqual(['payments']);
  expect((await evaluate()).payments).toMatchObject([{ state: 'paid' }]);

  expect(succeeded(await user.put(`${path}/2026-05`, {}))).toEqual(marked);
  expect(await outdated()).toEqual([]);
  expect((await user.put(`${path}/2026-12`, {})).status).toBe(400);

  expect(succeeded(await user.delete(`${path}/2026-05`)).marks).toEqual([]);
  expect((await evaluate()).payments).toMatchObject([{ state: 'unconfirmed' }]);
});

test('a later table of giros settles a debt, which returns if that table is deleted', async () => {
  const paste = async (balance: string) =>
    succeeded(
      await user.upload('giros', girosText([['Mayo 2026', 501, '20/08/2026', balance]]), { riskSubjectId: id }),
    );
  const owed = async () => (await evaluate()).exposure.overall.determined.tax;
  await paste('$190.000');
  expect(await owed()).toBe(190_000);
  const { queryId } = await paste('$0');
  expect(await owed()).toBe(0);
  succeeded(await user.delete(`/api/query/${queryId}`));
  expect(await owed()).toBe(190_000);
});

test('fee reports and payroll books find their taxpayer and month, and one with fewer rows asks first', async () => {
  succeeded(await user.upload(FEES_NAME, feeReport(RUT, '2026-05', [{}, {}])));
  succeeded(await user.upload(payrollName(RUT, '2026-05'), payrollCsv([{ tax: 900 }])));
  const fewer = await user.upload(FEES_NAME, feeReport(RUT, '2026-05', [{}]));
  expect([fewer.status, fewer.body.message]).toEqual([
    409,
    expect.stringContaining('1 boleta, y lo ya guardado tiene 2'),
  ]);
  expect((await fetched(user, '/api/query/list?size=2')).queriesHistory).toMatchObject([
    { kind: 'payroll', periods: ['2026-05'], documents: 1 },
    { kind: 'fees', periods: ['2026-05'], documents: 2 },
  ]);
  expect((await evaluate()).coverage).toMatchObject([{ period: '2026-05', fees: true, payroll: true }]);
});
