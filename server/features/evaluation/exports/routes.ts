import type { Routes } from '../../../infra/feature.ts';
import { exportForClient, exportPortfolio, exportRun } from './export.ts';

export const exportRoutes: Routes = (services) => ({
  exportRun: ({ user, params }) => exportRun(services, user, params.id, 'pdf'),

  exportFindings: ({ user, params }) => exportRun(services, user, params.id, 'xlsx'),

  exportForClient: ({ user, params }) => exportForClient(services, user, params.id),

  exportPortfolio: ({ user, body }) => exportPortfolio(services, user, body),
});
