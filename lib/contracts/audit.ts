import { z } from 'zod';
import { count, id, instant, pageNumber, pageSize } from './scalars.ts';

export const AUDIT_LABELS = {
  'sign-up': 'Creó su cuenta',
  'sign-in': 'Inició sesión',
  'sign-in-failed': 'Intento fallido de inicio de sesión',
  'sign-out': 'Cerró sesión',
  'session-revoked': 'Sesión revocada por reutilizar su credencial',
  'password-changed': 'Cambió una contraseña',
  'member-invited': 'Creó una invitación',
  'invitation-revoked': 'Anuló una invitación',
  'member-removed': 'Quitó a un integrante',
  'settings-changed': 'Cambió la configuración',
  'parameter-changed': 'Cambió un parámetro',
  'credentials-changed': 'Cambió una clave tributaria',
  'sii-login': 'Ingreso al SII',
  'payment-marked': 'Marcó como pagado un IVA postergado',
  'payment-unmarked': 'Quitó la marca de pagado a un IVA postergado',
  export: 'Exportó datos',
  deletion: 'Eliminó datos',
} as const;

export type AuditAction = keyof typeof AUDIT_LABELS;

/** GET /api/audit (admin), newest first. */
export const auditQuery = z.object({ page: pageNumber, limit: pageSize(20) });
export const auditPage = z.object({
  data: z.array(
    z.object({ id, at: instant, actor: z.string(), action: z.string(), label: z.string(), detail: z.string() }),
  ),
  total: count,
  page: count,
  limit: count,
});

export type AuditPage = z.infer<typeof auditPage>;
