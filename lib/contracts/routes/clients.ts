import { assignRequest } from '../assignment.ts';
import { paidMarks } from '../closing.ts';
import { editNoticeRequest, noticeList, recordNoticeRequest } from '../notices.ts';
import { addParameterRequest, parameterList } from '../parameters.ts';
import * as subject from '../risk-subject.ts';
import { messageReply } from '../scalars.ts';
import { DERIVED, type RouteTable } from './route.ts';

const showing = { access: 'key', reads: ['subjects', 'standings', 'runs'] } as const;
const editing = { access: 'key', changes: ['subjects'] } as const;
const noticing = { access: 'key', changes: ['notices', 'standings'], reply: noticeList } as const;
const paying = { access: 'key', changes: ['closing', 'standings'], reply: paidMarks } as const;
const dating = { access: 'admin-key', changes: ['parameters', ...DERIVED], reply: parameterList } as const;

export const clientRoutes = {
  listSubjects: {
    ...showing,
    at: 'GET /api/risk-subjects',
    summary: 'List the portfolio',
    query: subject.subjectListQuery,
    reply: subject.subjectList,
  },
  getSubject: { ...showing, at: 'GET /api/risk-subjects/:id', summary: 'Get a taxpayer', reply: subject.riskSubject },
  addSubject: {
    ...editing,
    at: 'POST /api/risk-subjects',
    summary: 'Add a taxpayer',
    body: subject.addSubjectRequest,
    reply: subject.addedSubject,
  },
  addSubjects: {
    ...editing,
    at: 'POST /api/risk-subjects/batch',
    summary: 'Add many taxpayers',
    body: subject.addSubjectsRequest,
    reply: subject.addedSubjects,
  },
  updateSubject: {
    ...editing,
    at: 'PATCH /api/risk-subjects/update',
    summary: 'Edit a profile',
    changes: ['subjects', ...DERIVED],
    body: subject.updateSubjectRequest,
    reply: subject.riskSubject,
  },
  assignSubjects: {
    ...editing,
    at: 'PATCH /api/risk-subjects/assign',
    summary: 'Set the owner or the contact',
    body: assignRequest,
    reply: messageReply,
  },
  updateCredentials: {
    at: 'PATCH /api/risk-subjects/:id/update-credentials',
    summary: 'Save or remove a clave tributaria',
    access: 'member',
    changes: ['subjects'],
    body: subject.credentialsRequest,
    reply: subject.credentialsReply,
  },
  deleteSubject: {
    ...editing,
    at: 'DELETE /api/risk-subjects/:id',
    summary: 'Delete a taxpayer and all its data',
    changes: ['subjects', 'runs', 'records'],
    reply: messageReply,
  },

  listNotices: {
    at: 'GET /api/risk-subjects/:id/notices',
    summary: "List a taxpayer's notices",
    access: 'key',
    reads: ['notices', 'records'],
    reply: noticeList,
  },
  recordNotice: {
    ...noticing,
    at: 'POST /api/risk-subjects/:id/notices',
    summary: 'Record a citación, liquidación or giro',
    body: recordNoticeRequest,
  },
  confirmNoticesChecked: {
    ...noticing,
    at: 'POST /api/risk-subjects/:id/notices/checked',
    summary: "Say that the SII's lists were looked at today",
  },
  editNotice: {
    ...noticing,
    at: 'PATCH /api/risk-subjects/:id/notices/:noticeId',
    summary: 'Edit, close or reopen a notice',
    body: editNoticeRequest,
  },
  deleteNotice: {
    ...noticing,
    at: 'DELETE /api/risk-subjects/:id/notices/:noticeId',
    summary: 'Delete a notice that an analyst recorded',
  },

  listPaidMarks: {
    at: 'GET /api/risk-subjects/:id/paid-postponements',
    summary: 'List the postponed IVA that analysts marked as paid, oldest first',
    access: 'key',
    reads: ['closing'],
    reply: paidMarks,
  },
  markPaid: {
    ...paying,
    at: 'PUT /api/risk-subjects/:id/paid-postponements/:period',
    summary: "Mark a month's postponed IVA as paid",
  },
  unmarkPaid: {
    ...paying,
    at: 'DELETE /api/risk-subjects/:id/paid-postponements/:period',
    summary: 'Withdraw that mark',
  },

  listParameters: {
    at: 'GET /api/parameters',
    summary: 'List the dated tables',
    access: 'key',
    reads: ['parameters'],
    reply: parameterList,
  },
  addParameter: {
    ...dating,
    at: 'POST /api/parameters',
    summary: 'Add or correct a dated value',
    body: addParameterRequest,
  },
  addUtm: {
    ...dating,
    access: 'key',
    at: 'PUT /api/parameters/utm/:period',
    summary: 'Give a UTM that the table lacks. Any member may',
    body: addParameterRequest.pick({ value: true, replace: true }),
  },
  fetchIndicators: {
    at: 'POST /api/parameters/refresh',
    summary: 'Ask the indicator service now, where public indicators are on',
    access: 'key',
    changes: ['parameters'],
    reply: messageReply,
  },
  removeParameter: { ...dating, at: 'DELETE /api/parameters/:id', summary: 'Remove an added value' },
} as const satisfies RouteTable;
