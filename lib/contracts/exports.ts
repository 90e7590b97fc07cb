import { z } from 'zod';
import { id } from './scalars.ts';

export const exportFormat = z.enum(['xlsx', 'pdf']);

/**
 * POST /api/exports/portfolio. Without ids, the whole portfolio.
 * One run exports at GET /api/pipelines/export/{id} (PDF) and GET /api/pipelines/export/{id}/xlsx (findings and evidence).
 */
export const portfolioExportRequest = z.object({
  format: exportFormat,
  riskSubjectIds: z.array(id).min(1).max(10_000).optional(),
});

export type PortfolioExportRequest = z.infer<typeof portfolioExportRequest>;
