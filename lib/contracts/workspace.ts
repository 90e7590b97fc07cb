import { z } from 'zod';
import { LOGO_TOO_HEAVY, MOST_LOGO_BYTES } from '../domain/upload-limits.ts';
import { calendarDate, count, id, instant, pageNumber, pageSize, singleLine } from './scalars.ts';

export const monitoring = z.enum(['off', 'daily', 'weekly']);

export const workspaceSettings = z.object({
  onlineSources: z.boolean(),
  /** The UTM, the UF and the IPC. Until it is first set, it follows `onlineSources`. */
  publicIndicators: z.boolean(),
  /** The operator fixed both with SERENO_SOURCES. */
  onlineSourcesFixed: z.boolean(),
  monitoring,
  requiresSecondFactor: z.boolean(),
  lastMonitoredAt: instant.nullable(),
  /** In Santiago. With `due`, a turn is owed, and runs within a minute, before that one. Null while it is off. */
  nextMonitoring: z.object({ due: z.boolean(), date: calendarDate, time: z.string() }).nullable(),
});

export const workspaceUpdate = workspaceSettings
  .pick({ onlineSources: true, publicIndicators: true, monitoring: true, requiresSecondFactor: true })
  .partial();

export const quota = z.enum(['riskSubjects', 'members', 'pipelinesPerMonth']);

/** A null limit is unlimited. */
export const plan = z.object({ id: z.string(), name: z.string(), limits: z.record(quota, count.nullable()) });

export const planList = z.object({ plans: z.array(plan), current: z.string() });

export const usage = z.object({ plan, used: z.record(quota, count) });

export type Monitoring = z.infer<typeof monitoring>;
export type WorkspaceSettings = z.infer<typeof workspaceSettings>;
export type Quota = z.infer<typeof quota>;
export type Plan = z.infer<typeof plan>;

export const AUDIT_LABELS = {
  'sign-up': 'Creó su cuenta',
  'sign-in': 'Inició sesión',
  'sign-in-failed': 'Intento fallido de inicio de sesión',
  'sign-out': 'Cerró sesión',
  'session-revoked': 'Sesión revocada por reutilizar su credencial',
  'password-changed': 'Cambió una contraseña',
  'session-ended': 'Cerró una sesión suya a distancia',
  'reset-link-made': 'Creó un enlace para cambiar una contraseña',
  'second-factor-on': 'Activó su verificación en dos pasos',
  'second-factor-off': 'Quitó una verificación en dos pasos',
  'recovery-code-used': 'Usó un código de recuperación',
  'api-key-made': 'Creó una llave de API',
  'api-key-revoked': 'Revocó una llave de API',
  'member-invited': 'Creó una invitación',
  'invitation-revoked': 'Anuló una invitación',
  'member-removed': 'Quitó a un integrante',
  'settings-changed': 'Cambió la configuración',
  'layout-taught': 'Enseñó un formato',
  'parameter-changed': 'Cambió un parámetro',
  'credentials-changed': 'Cambió una clave tributaria',
  'sii-login': 'Ingreso al SII',
  'payment-marked': 'Marcó como pagado un IVA postergado',
  'payment-unmarked': 'Quitó la marca de pagado a un IVA postergado',
  export: 'Exportó datos',
  deletion: 'Eliminó datos',
} as const;

export type AuditAction = keyof typeof AUDIT_LABELS;

export const auditQuery = z.object({ page: pageNumber, limit: pageSize(20) });
export const auditPage = z.object({
  data: z.array(
    z.object({ id, at: instant, actor: z.string(), action: z.string(), label: z.string(), detail: z.string() }),
  ),
  total: count,
  page: count,
  limit: count,
});

/** The logo is a `data:` URL. */
export const firm = z.object({ name: z.string().nullable(), logo: z.string().nullable() });

/** The logo is a PNG or JPEG file in base64; null removes it. */
export const firmUpdate = z
  .object({
    name: singleLine(120).transform((text) => text || null),
    logo: z
      .string()
      .max(Math.ceil(MOST_LOGO_BYTES / 3) * 4, LOGO_TOO_HEAVY)
      .nullable(),
    /** What the form showed. If a colleague has since changed it, the reply is a 409. */
    seen: firm.partial(),
  })
  .partial();

export type Firm = z.infer<typeof firm>;
