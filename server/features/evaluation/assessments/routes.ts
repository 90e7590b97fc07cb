import { abridgeArea } from '../../../../lib/contracts/abridged.ts';
import { ruleCatalogue as catalogueReply } from '../../../../lib/contracts/finding.ts';
import { queryDetails, queryDetailsQuery } from '../../../../lib/contracts/query.ts';
import { abridgedQuery } from '../../../../lib/contracts/scalars.ts';
import type { Feature } from '../../../infra/feature.ts';
import { ruleCatalogue } from '../../../tax/engine/index.ts';
import { requireSubject } from '../../clients/index.ts';
import { requireQuery } from '../../records/index.ts';
import { assessQuery } from './assess-subject.ts';
import { explanationRoutes } from './explanations.ts';

export const assessmentsFeature: Feature = {
  routes(api, services) {
    const { db } = services;
    explanationRoutes(api, services);

    api.get(
      '/api/query/details',
      {
        schema: {
          summary: "Get the exposition areas over a file's periods",
          tags: ['queries'],
          querystring: queryDetailsQuery.extend(abridgedQuery.shape),
          response: { 200: queryDetails },
        },
      },
      async ({ user, query: { queryId, abridged } }) => {
        const query = await requireQuery(db, user.workspaceId, queryId);
        const subject = await requireSubject(db, user.workspaceId, query.riskSubjectId);
        const areas = await assessQuery(services, subject, query);
        return { queryId: query.queryId, query, expositionAreas: abridged ? areas.map(abridgeArea) : areas };
      },
    );

    api.get(
      '/api/query/risks',
      { schema: { summary: 'List the rules', tags: ['findings'], response: { 200: catalogueReply } } },
      async () => ruleCatalogue(),
    );
  },
};
