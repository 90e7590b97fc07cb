import { sampleState } from '../../../../lib/contracts/risk-subject.ts';
import type { Feature } from '../../../infra/feature.ts';
import type { Actor } from '../../../infra/http/api.ts';
import { countSamples, loadSamples, removeSamples } from './sample-portfolio.ts';

const PATH = '/api/samples';

const described = (summary: string) => ({ schema: { summary, tags: ['samples'], response: { 200: sampleState } } });

export const samples: Feature = {
  routes(api, services) {
    const stateFor = async ({ workspaceId }: Actor) => ({ subjects: await countSamples(services.db, workspaceId) });

    api.get(PATH, described('Count the sample taxpayers'), ({ user }) => stateFor(user));

    api.post(PATH, described('Load the sample portfolio and start its runs'), async ({ user }) => {
      await loadSamples(services, user);
      return stateFor(user);
    });

    api.delete(PATH, described('Remove the sample portfolio and all its data'), async ({ user }) => {
      await removeSamples(services, user);
      return stateFor(user);
    });
  },
};
