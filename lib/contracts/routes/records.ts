import { bookComparison, comparisonQuery, ownBooks } from '../books.ts';
import { layoutList, layoutPreview, saveLayoutRequest } from '../layouts.ts';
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
  listOwnBooks: {
    at: 'GET /api/risk-subjects/:id/books',
    summary: "List the months that have the taxpayer's own book, newest first",
    access: 'key',
    reads: ['records'],
    reply: ownBooks,
  },
  compareBook: {
    at: 'GET /api/risk-subjects/:id/books/:period',
    summary: "Compare a month's own book with the SII's register",
    access: 'key',
    reads: ['records'],
    query: comparisonQuery,
    reply: bookComparison,
  },
  exportBookComparison: {
    at: 'GET /api/risk-subjects/:id/books/:period/export',
    summary: "Every difference between a month's own book and the SII's register, in Excel",
    access: 'key',
    reads: ['records'],
    query: comparisonQuery.pick({ side: true }),
    reply: 'file',
  },
  listLayouts: {
    at: 'GET /api/layouts',
    summary: 'List the layouts that the firm has taught',
    access: 'key',
    reads: ['settings'],
    reply: layoutList,
  },
  previewLayout: {
    at: 'POST /api/layouts/preview',
    summary: 'Show what the `file` of a multipart form gives under its `layout`, or under a guess. Nothing is stored',
    access: 'key',
    reads: [],
    form: true,
    reply: layoutPreview,
  },
  saveLayout: {
    at: 'POST /api/layouts',
    summary: 'Teach a layout, in place of any with the same headings',
    access: 'key',
    changes: ['settings'],
    body: saveLayoutRequest,
    reply: layoutList,
  },
  deleteLayout: {
    at: 'DELETE /api/layouts/:id',
    summary: 'Forget a layout. What was read with it stays',
    access: 'key',
    changes: ['settings'],
    reply: messageReply,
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
