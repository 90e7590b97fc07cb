import { afterAll, beforeAll, beforeEach } from 'vitest';
import { localPace } from '../../lib/sii/limit.ts';
import { withSession } from '../../lib/sii/session.ts';
import { connectSii, type Sii, type SiiLink } from '../../lib/sii/transport.ts';
import { cookieSession } from '../../server/infra/outbound.ts';
import { type SimulatedTaxpayer, Simulator } from './index.ts';

/** A simulator for one test file, reset before each test, and the real client pointed at it. */
export function simulatorForTests() {
  const simulator = new Simulator();
  beforeAll(() => simulator.listen().then(() => {}));
  afterAll(() => simulator.close());
  beforeEach(() => {
    simulator.reset();
    simulator.sessions.clear();
  });

  function connect(overrides: Partial<SiiLink> = {}) {
    const session = cookieSession(simulator.origin);
    const link = { ...session, paceMs: 0, inTurn: localPace(0), signal: new AbortController().signal, ...overrides };
    return { link, sii: connectSii(link), hasToken: () => Boolean(session.cookie('TOKEN')) };
  }

  function signedIn<Result>(
    { rut, clave }: Pick<SimulatedTaxpayer, 'rut' | 'clave'>,
    work: (sii: Sii, link: SiiLink) => Promise<Result>,
    overrides: Partial<SiiLink> = {},
  ) {
    const { sii, link, hasToken } = connect(overrides);
    return withSession(sii, { rut, clave, hasToken }, () => work(sii, link));
  }

  return { simulator, connect, signedIn };
}
