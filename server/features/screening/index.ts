import { screening as screeningReply, screeningRequest } from '../../../lib/contracts/screening.ts';
import type { Feature } from '../../infra/feature.ts';
import { screenRuts } from './screen.ts';

export const screening: Feature = {
  routes(api, { db }) {
    api.post(
      '/api/risk-subjects/screen',
      {
        schema: {
          summary: 'Screen RUTs against the portfolio, its purchases and the bulk lists',
          tags: ['risk-subjects'],
          body: screeningRequest,
          response: { 200: screeningReply },
        },
      },
      async ({ user, body }) => ({ results: await screenRuts(db, user.workspaceId, body.ruts) }),
    );
  },
};
