import { messageReply } from '../scalars.ts';
import {
  proposalReply,
  SYNC_MONTH_BYTES,
  syncedMonth,
  syncedMonthReply,
  syncPlan,
  syncRequest,
} from '../session-sync.ts';
import { DERIVED, type RouteTable } from './route.ts';

const syncing = { access: 'key', changes: [], reply: messageReply } as const;

export const siiRoutes = {
  planSync: {
    ...syncing,
    at: 'POST /api/risk-subjects/:id/session-sync',
    summary: 'Plan what a browser tab should fetch, to start or resume a sync',
    body: syncRequest.nullish(),
    reply: syncPlan,
  },
  storeSyncedMonth: {
    ...syncing,
    at: 'POST /api/risk-subjects/:id/session-sync/months',
    summary: "Validate and store the SII's replies for one month",
    body: syncedMonth,
    bodyLimit: SYNC_MONTH_BYTES,
    changes: ['records', 'drafts', 'notices'],
    reply: syncedMonthReply,
  },
  reportSiiLimit: {
    ...syncing,
    at: 'POST /api/risk-subjects/:id/session-sync/limit',
    summary: 'Stop asking, once the SII says that it is too often',
  },
  finishSync: {
    ...syncing,
    at: 'POST /api/risk-subjects/:id/session-sync/finish',
    summary: 'End a sync from a browser tab',
    changes: ['records', 'subjects', ...DERIVED],
  },
  getProposal: {
    at: 'GET /api/risk-subjects/:id/proposals/:period',
    summary: "The SII's propuesta of a month's F29, as last read; null until it is asked",
    access: 'key',
    reads: ['drafts'],
    reply: proposalReply,
  },
  fetchProposal: {
    at: 'POST /api/risk-subjects/:id/proposals/:period/fetch',
    summary: "Read the SII's propuesta and PPM rate with the taxpayer's clave",
    access: 'member',
    changes: ['drafts', 'subjects'],
    reply: proposalReply,
  },
} as const satisfies RouteTable;
