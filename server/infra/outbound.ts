import { Cookie, CookieJar } from 'tough-cookie';
import type { Fetch } from '../../lib/sii/transport.ts';
import type { Settings } from './settings.ts';

type Sources = Settings['sources'];

/** The SII's records host turns away a client that does not look like a browser. */
const USER_AGENT = 'Mozilla/5.0 (compatible; Sereno/1.0)';
const ANY_SII_URL = 'https://www4.sii.cl/';

const standInOf = (sources: Sources): string | null =>
  sources && sources !== 'live' && sources !== 'off' ? new URL(sources).href.replace(/\/+$/, '') : null;

/** A stand-in's redirect, as the real host would have written it. */
function realLocation(location: string, asked: string, sent: string, standIn: string): string {
  if (!URL.canParse(location, sent)) return location;
  const { href } = new URL(location, sent);
  if (!href.startsWith(`${standIn}/`)) return href;
  const rest = href.slice(standIn.length + 1);
  return /^[\w.-]+\.(cl|net|com)([/?#]|$)/.test(rest) ? `https://${rest}` : new URL(`/${rest}`, asked).href;
}

/** The only way out of the server. With a stand-in, `https://HOST/PATH` goes to `STAND-IN/HOST/PATH`. */
export function outboundFetch(sources: Sources): Fetch {
  const standIn = standInOf(sources);
  return async (url, init) => {
    if (sources === 'off') throw new Error('Online sources are off');
    const headers = new Headers(init.headers);
    headers.set('User-Agent', USER_AGENT);
    const sent = standIn ? url.replace(/^https:\//, () => standIn) : url;
    const response = await fetch(sent, { ...init, headers, redirect: 'manual' });
    const location = response.headers.get('location');
    if (!standIn || !location) return response;
    const translated = new Headers(response.headers);
    translated.set('location', realLocation(location, url, sent, standIn));
    return new Response(response.body, { status: response.status, headers: translated });
  };
}

export interface CookieSession {
  fetch: Fetch;
  cookie(name: string): string | undefined;
  /** As secret as the clave. */
  serialize(): string;
}

/** A fetch that keeps cookies, in memory. */
export function cookieSession(sources: Sources, serialized?: string): CookieSession {
  const jar = serialized ? CookieJar.fromJSON(serialized) : new CookieJar();
  const send = outboundFetch(sources);

  function keep(header: string, url: string): void {
    const cookie = Cookie.parse(header);
    if (!cookie) return;
    // A stand-in is one origin for every host, so its cookies go to all of them.
    if (standInOf(sources)) Object.assign(cookie, { domain: 'sii.cl', path: '/' });
    jar.setCookieSync(cookie, url, { ignoreError: true });
  }

  return {
    async fetch(url, init) {
      const headers = new Headers(init.headers);
      const cookies = jar.getCookieStringSync(url);
      if (cookies) headers.set('Cookie', cookies);
      const response = await send(url, { ...init, headers });
      for (const header of response.headers.getSetCookie()) keep(header, url);
      return response;
    },
    cookie: (name) => jar.getCookiesSync(ANY_SII_URL).find(({ key }) => key === name)?.value,
    serialize: () => JSON.stringify(jar.toJSON()),
  };
}
