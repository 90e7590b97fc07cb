import { z } from 'zod';
import { PASSWORD_MIN_LENGTH } from '../domain/sign-in.ts';
import { count, id, instant, singleLine } from './scalars.ts';

export const newPassword = z
  .string()
  .min(PASSWORD_MIN_LENGTH, `La contraseña debe tener al menos ${PASSWORD_MIN_LENGTH} caracteres.`)
  .max(200, 'La contraseña es demasiado larga.');

export const role = z.enum(['admin', 'member']);

const password = z.string().max(1000);
const code = z.string().max(100).describe('Six digits from the authenticator, or a recovery code.');
const linkToken = z.string().max(200);

export const loginRequest = z.object({ username: z.string().max(320), password, code: code.nullish() });

export const signupRequest = z.object({
  name: z.string().trim().min(1, 'Ingresa tu nombre.').max(120),
  email: z.string().trim().toLowerCase().max(320).pipe(z.email('Ingresa un correo electrónico válido.')),
  password: newPassword,
  /** Printed by the server; needed for a first sign-up from another machine. */
  setupToken: z.string().max(200).optional(),
  /** From an admin's link: joins that workspace. */
  invitation: linkToken.optional(),
});

export const tokenReply = z.object({ access_token: z.string() });

export const setupQuery = z.object({ invitation: z.string().optional(), reset: z.string().optional() });
export const setupState = z.object({
  signup: z.enum(['first', 'open', 'closed']),
  needsSetupToken: z.boolean(),
  /** Only where the request names one. Null if it was used, was revoked or has lapsed. */
  invitation: z.object({ role }).nullable().optional(),
  /** Likewise, for a link to reset a password. */
  reset: z.object({ email: z.string() }).nullable().optional(),
});

export interface TokenClaims {
  sub: string;
  email: string;
  name: string;
  role: Role;
  /** The session, which logout ends. */
  sid: string;
  exp: number;
}

export const notificationMode = z.enum(['full', 'no-amounts', 'off']);

export const account = z.object({
  id,
  name: z.string(),
  email: z.string(),
  role,
  notifications: notificationMode,
  /** Monitoring tells this user only of their own clients. */
  monitorsOwnOnly: z.boolean(),
  /** Null while it is off. */
  secondFactor: z.object({ since: instant, recoveryCodesLeft: count }).nullable(),
  /** The workspace requires a second factor, and until it is set up nothing else answers. */
  owesSecondFactor: z.boolean(),
});
export const accountUpdate = account
  .pick({ notifications: true, monitorsOwnOnly: true })
  .partial()
  .refine((update) => Object.keys(update).length > 0, 'Falta el dato «notifications».');

/** It ends the user's other sessions. */
export const passwordChange = z.object({ currentPassword: password, newPassword });

/** The link is the server's address followed by `path`. */
export const resetLink = z.object({ path: z.string(), expiresAt: instant });
export const resetRequest = z.object({ token: linkToken, password: newPassword });

export const secondFactorStart = z.object({ password });
export const secondFactorSecret = z.object({ uri: z.string() });
export const secondFactorProof = z.object({ code });
export const secondFactorRemoval = z.object({ password, code });
export const recoveryCodes = z.object({ recoveryCodes: z.array(z.string()) });

export const sessionList = z.object({
  sessions: z.array(
    z.object({
      id,
      current: z.boolean(),
      /** Such as "Chrome en Windows". */
      device: z.string().nullable(),
      address: z.string().nullable(),
      /** When it last got a token. */
      usedAt: instant,
    }),
  ),
});

const scope = z.enum(['read', 'write']);
export const apiKeyRequest = z.object({ name: singleLine(80).min(1, 'Ponle un nombre a la llave.'), scope });
export const newApiKey = z.object({ id, key: z.string() });
export const apiKeyList = z.object({
  keys: z.array(z.object({ id, name: z.string(), scope, createdAt: instant, lastUsedAt: instant.nullable() })),
});

export const memberList = z.object({
  members: z.array(
    z.object({ id, name: z.string(), email: z.string(), role, createdAt: instant, hasSecondFactor: z.boolean() }),
  ),
});

/** The link is the server's address followed by `path`. */
export const invitationRequest = z.object({ role: role.default('member') });
const pendingInvitation = z.object({ id, role, expiresAt: instant });
export const invitation = pendingInvitation.extend({ token: z.string(), path: z.string() });

/** Those that can still be used. */
export const invitationList = z.object({ invitations: z.array(pendingInvitation.extend({ by: z.string() })) });

export type Role = z.infer<typeof role>;
export type LoginRequest = z.infer<typeof loginRequest>;
export type SignupRequest = z.infer<typeof signupRequest>;
export type SetupState = z.infer<typeof setupState>;
export type NotificationMode = z.infer<typeof notificationMode>;
export type MemberList = z.infer<typeof memberList>;
export type InvitationList = z.infer<typeof invitationList>;

/** Worded by the server under the user's setting. It waits until a client acknowledges it. */
export const notification = z.object({
  id,
  title: z.string(),
  message: z.string(),
  /** The app's route that a click opens. */
  path: z.string(),
  createdAt: instant,
});

export const notificationList = z.object({ notifications: z.array(notification) });

export const acknowledgeRequest = z.object({ ids: z.array(id).max(1000) });

export type Notification = z.infer<typeof notification>;
