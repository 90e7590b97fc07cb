import type { CredentialState } from '@/lib/contracts/risk-subject';

export const CREDENTIAL_LABELS: Record<CredentialState, string> = {
  none: 'Sin clave',
  stored: 'Clave sin probar',
  valid: 'Clave vigente',
  rejected: 'Clave rechazada',
  unreadable: 'Clave por reingresar',
};

export const needsNewClave = (state: CredentialState): boolean => state === 'rejected' || state === 'unreadable';
