import type { Host } from './host.ts';

let host: Host | undefined;

export function setHost(next: Host): void {
  host = next;
}

export function currentHost(): Host {
  if (!host) throw new Error('connectHost() must run before the app renders.');
  return host;
}
