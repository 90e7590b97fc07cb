import { z } from 'zod';
import type { RouteTable } from './route.ts';

const mcp = { access: 'key', reads: [], reply: z.unknown() } as const;

export const integrationRoutes = {
  mcp: { ...mcp, at: 'POST /mcp', summary: 'MCP over Streamable HTTP, with tools that only read', body: z.unknown() },
  mcpStream: { ...mcp, at: 'GET /mcp', summary: '405: the server starts no message of its own' },
} as const satisfies RouteTable;
