import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { inventTaxpayer, type TaxpayerRecipe } from '../../server/tax/invented/index.ts';
import { monthsAgo, TODAY } from '../support/clock.ts';
import { openSession } from './auth.ts';
import { defaultSwitches, type Seen, type SiiRequest, type SimulatedTaxpayer, type World } from './model.ts';
import { answer, describeRequest } from './sii.ts';

export type { Fault, FaultKind, SimulatedTaxpayer } from './model.ts';

export { monthsAgo, TODAY };

/** The SII and the indicator service, as far as Sereno knows them. */
export class Simulator implements World {
  taxpayers = new Map<string, SimulatedTaxpayer>();
  switches = defaultSwitches();
  sessions = new Map<string, string>();
  tokens: string[] = [];
  deferred: World['deferred'] = [];
  log: Seen[] = [];
  /** The most sessions that any RUT had open at once. */
  peakSessions = 0;
  /** The value for SERENO_SOURCES, once it listens. */
  origin: string;
  #server = createServer((request, response) => {
    this.#serve(request, response).catch(() => response.writeHead(400).end());
  });

  /** Invents a taxpayer whose activities start with its first month and whose records end last month. */
  add(recipe: Partial<TaxpayerRecipe> & { seed: number }, fields: Partial<SimulatedTaxpayer> = {}): SimulatedTaxpayer {
    const invented = inventTaxpayer({
      lastPeriod: monthsAgo(1),
      today: TODAY,
      months: 3,
      documentsPerMonth: 8,
      ...recipe,
    });
    const taxpayer = {
      ...invented,
      clave: `Cl4ve+&${recipe.seed}x`,
      start: `${invented.months[0].period}-01`,
      ...fields,
    };
    this.taxpayers.set(taxpayer.rut, taxpayer);
    return taxpayer;
  }

  /** As a person signing in with a browser: gives the cookies. */
  signIn = (rut: string) => openSession(this, rut);

  calls = (call: string) => this.log.filter((seen) => seen.call === call);

  /** Switches back to normal, and an empty log. Taxpayers and sessions stay. */
  reset() {
    Object.assign(this, { switches: defaultSwitches(), log: [], peakSessions: 0 });
  }

  async answer(request: SiiRequest) {
    const seen = describeRequest(request);
    this.log.push(seen);
    const answered = await answer(this, seen);
    const open = [...this.sessions.values()];
    this.peakSessions = Math.max(this.peakSessions, ...open.map((rut) => open.filter((other) => other === rut).length));
    return answered;
  }

  async #serve(incoming: IncomingMessage, response: ServerResponse) {
    const body = await text(incoming);
    if (incoming.url === '/switches') {
      if (body) Object.assign(this.switches, defaultSwitches(), JSON.parse(body));
      return void response.end(`${JSON.stringify(this.switches)}\n`);
    }
    const headers = incoming.headers as Record<string, string>;
    const answered = await this.answer({
      method: incoming.method,
      url: new URL(`https:/${incoming.url}`),
      headers,
      body,
    });
    if (answered.status === 0) return void response.destroy();
    const prefix = { https: 'https:/', origin: this.origin, relative: '' }[this.switches.redirects];
    const location = (answered.headers.location as string)?.replace('https:/', prefix);
    response.writeHead(answered.status, { ...answered.headers, ...(location && { location }) }).end(answered.body);
  }

  /** On loopback, where `/HOST/PATH` stands for `https://HOST/PATH`. */
  async listen(port = 0) {
    await once(this.#server.listen(port, '127.0.0.1'), 'listening');
    this.origin = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
    return this;
  }

  close() {
    this.#server.close().closeAllConnections();
  }
}
