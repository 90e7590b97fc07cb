import { useQuery } from '@tanstack/react-query';
import { currentHost } from './current-host.ts';

export const useServerUrl = (): string | undefined =>
  useQuery({ queryKey: ['server-url'], queryFn: () => currentHost().serverUrl(), meta: { immutable: true } }).data;
