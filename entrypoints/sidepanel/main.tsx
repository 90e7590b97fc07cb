import { createRoot } from 'react-dom/client';
import { HashRouter } from 'react-router';
import { App } from '@/components/app';
import { createPageHost } from '@/lib/extension/page-host';

const host = createPageHost(() => Promise.reject(new Error('La sincronización no está disponible.')));

createRoot(document.getElementById('root') as HTMLElement).render(<App host={host} router={HashRouter} />);
