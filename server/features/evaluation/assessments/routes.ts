import { abridgeArea } from '../../../../lib/contracts/abridged.ts';
import type { Routes } from '../../../infra/feature.ts';
import { ruleCatalogue } from '../../../tax/index.ts';
import { requireSubject } from '../../clients/index.ts';
import { requireQuery } from '../../records/index.ts';
import { assessQuery } from './assess-subject.ts';

export const assessmentRoutes: Routes = (services) => {
  const { db } = services;

  return {
    async getFileDetails({ user, query: { queryId, abridged } }) {
      const query = await requireQuery(db, user.workspaceId, queryId);
      const subject = await requireSubject(db, user.workspaceId, query.riskSubjectId);
      const areas = await assessQuery(services, subject, query);
      return { queryId: query.queryId, query, expositionAreas: abridged ? areas.map(abridgeArea) : areas };
    },

    listRules: async () => ruleCatalogue(),
  };
};
