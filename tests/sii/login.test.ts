import { describe, expect, test } from 'vitest';
import { localPace } from '../../lib/sii/limit.ts';
import { readAnnotations, readProfile } from '../../lib/sii/profile.ts';
import { troubleIn } from '../../lib/sii/replies.ts';
import { signOut } from '../../lib/sii/session.ts';
import { simulatorForTests } from '../sii-simulator/for-tests.ts';
import type { FaultKind } from '../sii-simulator/index.ts';

const { simulator, signedIn } = simulatorForTests();
const taxpayer = simulator.add(
  { seed: 1 },
  { annotations: [{ code: 1014, date: '2026-02-03', html: '<b>Domicilio</b> por acreditar en Ñu&ntilde;oa <a hr' }] },
);
const profile = (sii) => readProfile(sii, taxpayer.rut);
const failureOf = (attempt: Promise<unknown>) =>
  attempt.then(
    () => expect.unreachable(),
    (error) => error,
  );
const logins = () => simulator.calls('CAutInicio.cgi').length;

describe('a session', () => {
  test.each([
    ['https', true],
    ['origin', false],
    ['relative', true],
  ] as const)('opens, reads Mi SII and closes, with %s redirects', async (redirects, realCookieScope) => {
    Object.assign(simulator.switches, { redirects, realCookieScope });
    expect(await signedIn(taxpayer, profile)).toEqual({
      name: taxpayer.name,
      riskSubjectType: 'company',
      regime: null,
      category: null,
      segment: 'small',
      activityType: 'VENTA DE MATERIALES {AL POR MAYOR}',
      primaryOffice: 'ÑUÑOA',
      startOfActivities: taxpayer.start,
      endOfActivities: null,
      day20: true,
    });
    expect(logins()).toBe(1);
    expect(simulator.sessions.size).toBe(0);
  });

  test('gives annotations as plain text', async () => {
    expect(await signedIn(taxpayer, readAnnotations)).toEqual([
      { date: '2026-02-03', title: 'Anotación 1014', text: 'Domicilio por acreditar en Ñuñoa' },
    ]);
  });

  test("reads nothing in another RUT's session", async () => {
    simulator.switches.profileOf = '76900101-8';
    expect((await failureOf(signedIn(taxpayer, profile))).kind).toBe('other-taxpayer');
    expect(simulator.sessions.size).toBe(0);
  });

  test('is closed after a bug', async () => {
    await expect(signedIn(taxpayer, () => Promise.reject(new Error('bug')))).rejects.toThrow('bug');
    expect(simulator.sessions.size).toBe(0);
  });

  test.each(['CAutInicio.cgi', 'siihome.cgi'])('is closed after an abort during %s', async (call) => {
    const stop = new AbortController();
    simulator.switches.beforeAnswer = (seen) => seen.call === call && stop.abort(new Error('stopping'));
    await expect(signedIn(taxpayer, profile, { signal: stop.signal })).rejects.toThrow('stopping');
    expect(simulator.calls('autCierre.cgi')).toHaveLength(1);
    expect(simulator.sessions.size).toBe(0);
  });

  test('is closed even if the first logout is lost', async () => {
    simulator.switches.faults = [{ call: 'autTermino.cgi', kind: 'reset', times: 1 }];
    await signedIn(taxpayer, profile);
    expect(simulator.sessions.size).toBe(0);
  });

  test('is not taken for closed when the logout gets the limit reply', async () => {
    simulator.switches.faults = [{ call: 'autTermino.cgi', kind: 'http-429', times: 1 }];
    expect(await signedIn(taxpayer, signOut)).toBe(false);
  });

  test('keeps the pace on every request, redirects included', async () => {
    await signedIn(taxpayer, profile, { paceMs: 40, inTurn: localPace(40) });
    const gaps = simulator.log.slice(1).map((seen, index) => seen.at - simulator.log[index].at);
    expect(gaps).toHaveLength(4);
    expect(Math.min(...gaps)).toBeGreaterThanOrEqual(40);
  });
});

describe('a refused login is one attempt', () => {
  test('with a wrong clave', async () => {
    const { error } = await failureOf(signedIn({ ...taxpayer, clave: 'otra' }, profile));
    expect(error).toMatchObject({ verdict: 'rejected', message: expect.stringContaining('no es correcta') });
    expect(logins()).toBe(1);
  });

  test('with ten sessions open', async () => {
    for (let count = 0; count < 10; count++) simulator.signIn(taxpayer.rut);
    const { error } = await failureOf(signedIn(taxpayer, profile));
    expect(error).toMatchObject({ verdict: 'try-later', message: expect.stringContaining('máximo de sesiones') });
    expect(simulator.sessions.size).toBe(10);
  });

  const codes: [number[], string, RegExp][] = [
    [[55], 'rejected', /tres intentos/],
    [[9, 19], 'rejected', /una hora/],
    [[39], 'rejected', /certificado digital/],
    [[58], 'rejected', /fallecido/],
    [[120], 'rejected', /código 120/],
    [[28, 29, 71], 'try-later', /vencida/],
    [[3, 7, 12], 'try-later', /más tarde/],
    [[1, 2, 4, 5, 11, 13, 14, 23, 26, 30], 'try-later', /pasajero/],
  ];
  test.each(codes.flatMap(([list, verdict, words]) => list.map((code) => [code, verdict, words] as const)))(
    'with code %i: %s',
    async (loginCode, verdict, words) => {
      for (const loginErrorIn of ['body', 'alert']) {
        Object.assign(simulator.switches, { loginCode, loginErrorIn });
        const { error } = await failureOf(signedIn(taxpayer, profile));
        expect(error).toMatchObject({ verdict, message: expect.stringMatching(words) });
      }
      expect(logins()).toBe(2);
    },
  );

  test.each<[FaultKind, string]>([
    ['waiting-room', 'try-later'],
    ['queue-it', 'try-later'],
    ['unavailable', 'try-later'],
    ['cgi-fault', 'try-later'],
    ['captcha', 'try-later'],
    ['http-500', 'try-later'],
    ['limit-429', 'try-later'],
    ['html', 'unclear'],
    ['reset', 'unclear'],
    ['foreign-redirect', 'unclear'],
  ])('when the answer is %s: %s', async (kind, verdict) => {
    simulator.switches.faults = [{ call: 'CAutInicio.cgi', kind }];
    expect((await failureOf(signedIn(taxpayer, profile))).error.verdict).toBe(verdict);
    expect(simulator.log.map(({ call }) => call)).toEqual(['IngresoRutClave.html', 'CAutInicio.cgi']);
  });
});

test.each<FaultKind>(['captcha', 'waiting-room', 'unavailable'])(
  'the clave is not sent when the form shows %s',
  async (kind) => {
    simulator.switches.faults = [{ call: 'IngresoRutClave.html', kind }];
    expect((await failureOf(signedIn(taxpayer, profile))).kind).toBe(kind);
    expect(simulator.log).toHaveLength(1);
  },
);

test.each(['widget', 'field', 'service'] as const)('nor when it has a captcha %s', async (loginCaptcha) => {
  simulator.switches.loginCaptcha = loginCaptcha;
  expect((await failureOf(signedIn(taxpayer, profile))).kind).toBe('captcha');
  expect(simulator.log).toHaveLength(1);
});

test('a captcha that a comment or a script only mentions stops nothing, nor hides a closed session', async () => {
  simulator.switches.loginCaptcha = 'mentioned';
  const form = await signedIn(taxpayer, (sii) => sii.ask({ name: 'login-form' }));
  expect([logins(), troubleIn(form.text)]).toEqual([1, 'signed-out']);
});
