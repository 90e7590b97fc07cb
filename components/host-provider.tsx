import './styles.css';
import { QueryClientProvider } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { connectHost } from '@/lib/client/connect-host';
import type { Host } from '@/lib/client/host';
import { queryClient } from '@/lib/client/query-client';

/** What every page of ours needs around it, the popup included. */
export function HostProvider({ host, children }: { host: Host; children: ReactNode }) {
  connectHost(host);
  return <QueryClientProvider client={queryClient}>{children}</QueryClientProvider>;
}
