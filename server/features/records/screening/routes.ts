import {
  pastedList,
  rutList,
  screening as screeningReply,
  screeningRequest,
} from '../../../../lib/contracts/screening.ts';
import { cpuModule } from '../../../infra/cpu/pool.ts';
import type { Feature } from '../../../infra/feature.ts';
import { Refusal } from '../../../infra/refusal.ts';
import { screenRuts } from './screen.ts';

const reader = cpuModule<typeof import('./read-pasted.ts')>(new URL('./read-pasted.js', import.meta.url));

export const screening: Feature = {
  routes(api, { db, cpu }) {
    api.post(
      '/api/risk-subjects/read-list',
      {
        schema: {
          summary: 'Read a pasted list of RUTs',
          tags: ['risk-subjects'],
          body: pastedList,
          response: { 200: rutList },
        },
      },
      async ({ body }) => {
        const list = await cpu.run(reader, 'readPasted', body.text);
        if ('refusal' in list) throw new Refusal(422, 'not-a-list', list.refusal);
        return list;
      },
    );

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
