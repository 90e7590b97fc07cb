import { useQuery } from '@tanstack/react-query';
import type { Host } from './host.ts';

let host: Host | undefined;

export function setHost(next: Host): void {
  host = next;
}

export function currentHost(): Host {
  if (!host) throw new Error('connectHost() must run before the app renders.');
  return host;
}

export const useServerUrl = (): string | undefined =>
  useQuery({ queryKey: ['server-url'], queryFn: () => currentHost().serverUrl(), meta: { immutable: true } }).data;
