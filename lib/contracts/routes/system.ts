import { z } from 'zod';
import type { RouteTable } from './route.ts';

export const systemRoutes = {
  health: {
    at: 'GET /api/health',
    summary: '200 once ready',
    access: 'public',
    reads: [],
    reply: z.object({ status: z.literal('ok') }),
  },
  openApi: { at: 'GET /api/openapi.json', summary: 'This document', access: 'public', reads: [], reply: z.unknown() },
  downloadExtension: {
    at: 'GET /downloads/sereno-chrome.zip',
    summary: "This server's copy of the extension, to unpack and load",
    access: 'public',
    reads: [],
    reply: 'file',
  },
} as const satisfies RouteTable;
