import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from '@/components/app';
import { reloadOnFailedChunk } from './chunk-reload';
import { createWebHost } from './web-host';
import { WebRouter } from './web-router';

reloadOnFailedChunk();

const root = document.getElementById('root');
if (root)
  createRoot(root).render(
    <StrictMode>
      <App host={createWebHost()} router={WebRouter} />
    </StrictMode>,
  );
