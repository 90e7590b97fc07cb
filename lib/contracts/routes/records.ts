import { queryHistory, queryListQuery, subjectQueries, subjectQueriesQuery, uploadReply } from '../query.ts';
import { messageReply } from '../scalars.ts';
import { pastedList, rutList, screening, screeningRequest } from '../screening.ts';
import { DERIVED, type RouteTable } from './route.ts';

const storing = { access: 'key', changes: ['records', 'subjects', ...DERIVED] } as const;

export const recordRoutes = {
  uploadFile: {
    ...storing,
    at: 'POST /api/query/upload',
    summary: 'Upload a file or an archive, as the `file` of a multipart form',
    form: true,
    reply: uploadReply,
  },
  deleteFile: {
    ...storing,
    at: 'DELETE /api/query/:id',
    summary: 'Delete an upload, bringing back what it replaced',
    reply: messageReply,
  },
  listFiles: {
    at: 'GET /api/query/list',
    summary: 'List uploads and fetches, newest first',
    access: 'key',
    reads: ['records', 'subjects'],
    query: queryListQuery,
    reply: queryHistory,
  },
  listSubjectFiles: {
    at: 'GET /api/query/risk-subject',
    summary: "List one taxpayer's uploads and fetches, newest first: all of them unless `size` is given",
    access: 'key',
    reads: ['records'],
    query: subjectQueriesQuery,
    reply: subjectQueries,
  },
  readRutList: {
    at: 'POST /api/risk-subjects/read-list',
    summary: 'Read a pasted list of RUTs',
    access: 'key',
    reads: [],
    body: pastedList,
    reply: rutList,
  },
  screenRuts: {
    at: 'POST /api/risk-subjects/screen',
    summary: 'Screen RUTs against the portfolio, its purchases and the bulk lists',
    access: 'key',
    reads: ['subjects', 'standings', 'runs'],
    body: screeningRequest,
    reply: screening,
  },
} as const satisfies RouteTable;
