import { createRoot } from 'react-dom/client';
import { HashRouter } from 'react-router';
import { App } from '@/components/app';
import { createPageHost } from '../runtime/page-host';

const host = createPageHost(async (...args) => (await import('./session-sync')).syncFromSession(...args));

createRoot(document.getElementById('root') as HTMLElement).render(<App host={host} router={HashRouter} />);
