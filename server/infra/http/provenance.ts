import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { hostname } from 'node:os';
import type { Settings } from '../settings.ts';

const EXTENSION_ORIGIN = /^(chrome|moz|safari-web)-extension:\/\/[\w-]+$/;

const parseUrl = (text: string): URL | null => (URL.canParse(text) ? new URL(text) : null);

const hostNameOf = (host: string | undefined): string =>
  parseUrl(`http://${host}`)?.hostname.replace(/^\[|\]$/g, '') ?? '';

export const isLoopback = (address: string): boolean =>
  address === 'localhost' || address === '::1' || (isIP(address) > 0 && /^(::ffff:)?127\./.test(address));

const isListed = (name: string, settings: Settings): boolean =>
  settings.allowedHosts.some((host) => hostNameOf(host) === name);

/** DNS rebinding needs a name of the attacker's, so only names are restricted. X-Forwarded-Host is never believed. */
export function hasKnownHost(request: IncomingMessage, settings: Settings): boolean {
  const name = hostNameOf(request.headers.host);
  const ownNames = isLoopback(settings.host) ? ['localhost'] : ['localhost', settings.host, hostname()];
  return isIP(name) > 0 || ownNames.some((own) => own.toLowerCase() === name) || isListed(name, settings);
}

/** This server's own pages, an extension, or a program that is no browser. */
export function hasTrustedOrigin(request: IncomingMessage, settings: Settings): boolean {
  const { origin, host } = request.headers;
  if (origin === undefined || EXTENSION_ORIGIN.test(origin)) return true;
  const url = parseUrl(origin);
  return url !== null && (url.host === host || (url.port === '' && isListed(url.hostname, settings)));
}

/** From this very machine, and not by way of a proxy on it. */
export const isLocalRequest = ({ socket, headers }: IncomingMessage): boolean =>
  isLoopback(socket.remoteAddress ?? '') &&
  isLoopback(hostNameOf(headers.host)) &&
  !(headers['x-forwarded-for'] || headers.forwarded || headers['x-real-ip']);
