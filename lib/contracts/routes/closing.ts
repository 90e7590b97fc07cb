import { clientMessage, closingBoard, closingClient, closingQuery, closingSelection, tickRequest } from '../closing.ts';
import { messageReply } from '../scalars.ts';
import { yearBoard, yearClient, yearSelection, yearTickRequest } from '../year-board.ts';
import type { RouteTable } from './route.ts';

const showing = {
  access: 'key',
  reads: ['closing', 'drafts', 'standings', 'subjects', 'members', 'settings'],
} as const;
const ticking = { access: 'key', changes: ['closing'], reply: closingClient } as const;

export const closingRoutes = {
  getClosing: {
    ...showing,
    at: 'GET /api/closing',
    summary: "A month's close",
    query: closingQuery,
    reply: closingBoard,
  },
  exportClosing: {
    ...showing,
    at: 'POST /api/closing/export',
    summary: "Export a month's close as XLSX",
    body: closingSelection,
    reply: 'file',
  },
  getMonthMessage: {
    ...showing,
    at: 'GET /api/risk-subjects/:id/closing/:period/message',
    summary: 'Word a month for the client',
    reply: clientMessage,
  },
  draftClosing: {
    at: 'POST /api/closing/drafts',
    summary: "Draft several clients' month",
    access: 'key',
    changes: ['drafts'],
    body: closingSelection,
    reply: messageReply,
  },
  tickStep: {
    ...ticking,
    at: 'PUT /api/risk-subjects/:id/closing/:period/:step',
    summary: 'Tick a step',
    body: tickRequest,
  },
  untickStep: { ...ticking, at: 'DELETE /api/risk-subjects/:id/closing/:period/:step', summary: 'Take a tick back' },
  getYearBoard: {
    ...showing,
    at: 'GET /api/closing/years/:year',
    summary: "A year's Renta: each client's sworn returns, F22, and what January's list says of it",
    query: closingQuery.pick({ sample: true }),
    reply: yearBoard,
  },
  exportYearBoard: {
    ...showing,
    at: 'POST /api/closing/years/:year/export',
    summary: "Export a year's Renta as XLSX",
    body: yearSelection,
    reply: 'file',
  },
  tickYear: {
    ...ticking,
    at: 'PUT /api/risk-subjects/:id/years/:year/ticks/:tick',
    summary: "Tick a sworn return as filed, or a step of a year's F22",
    body: yearTickRequest,
    reply: yearClient,
  },
  untickYear: {
    ...ticking,
    at: 'DELETE /api/risk-subjects/:id/years/:year/ticks/:tick',
    summary: "Take a year's tick back",
    reply: yearClient,
  },
} as const satisfies RouteTable;
