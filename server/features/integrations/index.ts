import type { Feature, Routes } from '../../infra/feature.ts';
import { assertTrustedOrigin } from '../../infra/http/access.ts';
import { Refusal } from '../../infra/refusal.ts';

const mcpRoutes: Routes = ({ settings }) => ({
  async mcp(request) {
    assertTrustedOrigin(request, settings);
    // Most installations never load the library.
    return (await import('./mcp.ts')).answerMcp(request);
  },

  mcpStream(_request, reply) {
    reply.header('allow', 'POST');
    throw new Refusal(405, 'post-only', 'Esta dirección es para un asistente, por MCP, y solo atiende POST.');
  },
});

export const integrations: Feature = { routes: [mcpRoutes] };
