import * as auth from '../auth.ts';
import { acknowledgeRequest, notificationList } from '../auth.ts';
import { messageReply } from '../scalars.ts';
import {
  auditPage,
  auditQuery,
  firm,
  firmUpdate,
  planList,
  usage,
  workspaceSettings,
  workspaceUpdate,
} from '../workspace.ts';
import type { RouteTable } from './route.ts';

const entering = { access: 'cookie', changes: [], reply: auth.tokenReply } as const;
const changingTeam = { access: 'admin', changes: ['members'], reply: messageReply } as const;

export const accountRoutes = {
  getSetup: {
    at: 'GET /api/auth/setup',
    summary: 'Whether an account can be created',
    access: 'public',
    reads: [],
    query: auth.setupQuery,
    reply: auth.setupState,
  },
  signUp: {
    ...entering,
    at: 'POST /api/subscriptions/signup',
    summary: 'Create an account and sign in',
    body: auth.signupRequest,
  },
  logIn: { ...entering, at: 'POST /api/auth/login', summary: 'Sign in', body: auth.loginRequest },
  refreshSession: { ...entering, at: 'POST /api/auth/refresh', summary: 'Rotate the cookie and get a new token' },
  logOut: { ...entering, at: 'POST /api/auth/logout', summary: 'End the session', reply: messageReply },

  getAccount: {
    at: 'GET /api/account',
    summary: 'The signed-in user',
    access: 'member',
    reads: ['account'],
    reply: auth.account,
  },
  updateAccount: {
    at: 'PATCH /api/account',
    summary: 'Choose how to be notified',
    access: 'member',
    changes: ['account'],
    body: auth.accountUpdate,
    reply: auth.account,
  },
  changePassword: {
    at: 'POST /api/account/password',
    summary: 'Change the password, and end every other session',
    access: 'member',
    changes: ['account'],
    body: auth.passwordChange,
    reply: messageReply,
  },
  listNotifications: {
    at: 'GET /api/notifications',
    summary: "List the user's pending notifications, oldest first",
    access: 'member',
    reads: [],
    reply: notificationList,
  },
  acknowledgeNotifications: {
    at: 'POST /api/notifications/acknowledge',
    summary: 'Mark notifications as shown, and list the rest',
    access: 'member',
    changes: [],
    body: acknowledgeRequest,
    reply: notificationList,
  },

  listMembers: {
    at: 'GET /api/members',
    summary: "The workspace's members",
    access: 'member',
    reads: ['members'],
    reply: auth.memberList,
  },
  removeMember: {
    ...changingTeam,
    at: 'DELETE /api/members/:id',
    summary: 'Remove a member, end their sessions and revoke the unused invitations',
    changes: ['members', 'subjects'],
  },
  listInvitations: {
    at: 'GET /api/members/invitations',
    summary: 'List the unused invitations',
    access: 'admin',
    reads: ['members'],
    reply: auth.invitationList,
  },
  invite: {
    ...changingTeam,
    at: 'POST /api/members/invitations',
    summary: "Make a link that one person can join by: the server's address followed by `path`",
    body: auth.invitationRequest,
    reply: auth.invitation,
  },
  revokeInvitation: { ...changingTeam, at: 'DELETE /api/members/invitations/:id', summary: 'Revoke an invitation' },

  getSettings: {
    at: 'GET /api/settings',
    summary: "The workspace's settings",
    access: 'key',
    reads: ['settings'],
    reply: workspaceSettings,
  },
  updateSettings: {
    at: 'PATCH /api/settings',
    summary: 'Switch online sources or monitoring',
    access: 'admin',
    changes: ['settings'],
    body: workspaceUpdate,
    reply: workspaceSettings,
  },
  getFirm: {
    at: 'GET /api/settings/firm',
    summary: "The firm's name and logo",
    access: 'key',
    reads: ['settings'],
    reply: firm,
  },
  updateFirm: {
    at: 'PATCH /api/settings/firm',
    summary: "Set the firm's name or logo",
    access: 'admin-key',
    changes: ['settings'],
    body: firmUpdate,
    reply: firm,
  },
  listPlans: {
    at: 'GET /api/subscriptions/plans',
    summary: 'The quotas that the operator set',
    access: 'key',
    reads: [],
    reply: planList,
  },
  getUsage: {
    at: 'GET /api/subscriptions/usage',
    summary: 'How much of each quota is used',
    access: 'key',
    reads: ['subjects', 'members', 'runs'],
    reply: usage,
  },
  listAudit: {
    at: 'GET /api/audit',
    summary: 'The audit log, newest first',
    access: 'admin',
    reads: ['account', 'members', 'settings', 'parameters'],
    query: auditQuery,
    reply: auditPage,
  },
} as const satisfies RouteTable;
