import { type ComponentType, lazy, type ReactNode, Suspense } from 'react';
import type { Host } from '@/lib/client/host';
import { HostProvider } from './host-provider';
import { useAfterFirstPaint } from './layout/scrolling';
import { AppRoutes } from './routes';

// It sits outside the error boundary, where a failed chunk would blank the page.
const Toaster = lazy<ComponentType>(() => import('./ui/sonner').catch(() => ({ default: () => null })));

function Toasts() {
  return <Suspense>{useAfterFirstPaint() && <Toaster />}</Suspense>;
}

interface AppProps {
  host: Host;
  /** react-router's `BrowserRouter` on the web, and its `HashRouter` in the panel. */
  router: ComponentType<{ children: ReactNode }>;
}

export function App({ host, router: Router }: AppProps) {
  return (
    <HostProvider host={host}>
      <Router>
        <AppRoutes />
      </Router>
      <Toasts />
    </HostProvider>
  );
}
