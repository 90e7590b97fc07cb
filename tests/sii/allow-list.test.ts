import { expect, test } from 'vitest';
import { requestFor } from '../../lib/sii/calls.ts';
import { actingFor, answerInTab } from '../../lib/sii/tab-session.ts';
import { simulatorForTests } from '../sii-simulator/for-tests.ts';

const { simulator, signedIn } = simulatorForTests();
const taxpayer = simulator.add({ seed: 4 });
const { rut } = taxpayer;
const session = () => ({ token: 'T', holder: null });

test('a call that is not on the list has no request', () => {
  expect(() => requestFor({ name: 'ingresarAceptacionReclamoDocs' }, session)).toThrow('Not an allowed call');
});

test("a file's id cannot lead to another method", () => {
  const call = { name: 'deferred-file', rut, id: '1' } as const;
  expect(() => requestFor({ ...call, blob: '..' }, session)).toThrow();
  expect(new URL(requestFor({ ...call, blob: '../otro?x' }, session).url).pathname).toContain('/obtenerArchivoBLOB/');
});

test('a tab neither logs in nor out', async () => {
  await signedIn(taxpayer, async (_, link) => {
    const before = simulator.log.length;
    for (const name of ['logout', 'login', 'login-form', 'profile'])
      expect(await answerInTab(link, { name, rut, clave: 'x' })).toMatchObject({ failure: 'unexpected' });
    expect(simulator.log).toHaveLength(before);
  });
});

test("a tab does not take the holder's notices or boletas for another taxpayer's", async () => {
  await signedIn(taxpayer, async (_, link) => {
    for (const name of ['notices', 'letters', 'third-party-month'])
      expect(await answerInTab(link, { name, rut: '76900101-8' })).toMatchObject({ failure: 'not-authorised' });
  });
});

test('nor, while it represents someone, for either of the two', async () => {
  await signedIn(taxpayer, async (_, own) => {
    const link = { ...own, cookie: (name) => (name === 'NETSCAPE_LIVEWIRE.rutm' ? '76900101' : own.cookie(name)) };
    expect(actingFor(link.cookie)).toBe('76900101');
    for (const asked of [rut, '76900101-8'])
      expect(await answerInTab(link, { name: 'notices', rut: asked })).toMatchObject({ failure: 'not-authorised' });
    expect(await answerInTab(own, { name: 'notices', rut })).toHaveProperty('reply');
  });
});

test('the token that the SII echoes does not leave a tab', async () => {
  const call = { name: 'summary', rut, period: taxpayer.months[0].period, book: 'sales' } as const;
  await signedIn(taxpayer, async (sii, link) => {
    const token = link.cookie('TOKEN');
    expect((await sii.ask(call)).text).toContain(token);
    const { reply } = await answerInTab(link, call);
    expect(reply.text).not.toContain(token);
    expect(JSON.parse(reply.text).data.length).toBeGreaterThan(0);
  });
});
