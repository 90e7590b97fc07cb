import type { Routes } from '../../../infra/feature.ts';
import type { Actor } from '../../../infra/http/api.ts';
import { countSamples, loadSamples, removeSamples } from './sample-portfolio.ts';

export const sampleRoutes: Routes = (services) => {
  const stateFor = async ({ workspaceId }: Actor) => ({ subjects: await countSamples(services.db, workspaceId) });

  return {
    countSamples: ({ user }) => stateFor(user),

    async loadSamples({ user }) {
      await loadSamples(services, user);
      return stateFor(user);
    },

    async removeSamples({ user }) {
      await removeSamples(services, user);
      return stateFor(user);
    },
  };
};
