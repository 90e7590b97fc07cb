import type { CredentialState, SubjectSort } from '@/lib/contracts/risk-subject';

export const ORIGIN_LABELS = { false: 'Solo reales', true: 'Solo inventados' };

const LARGEST_FIRST: SubjectSort[] = ['level', 'score', 'exposure', 'covered', 'dataUpdatedAt', 'createdAt'];

export const naturalOrder = (sort: SubjectSort) => (LARGEST_FIRST.includes(sort) ? 'desc' : 'asc');

export const CREDENTIAL_LABELS: Record<CredentialState, string> = {
  none: 'Sin clave',
  stored: 'Clave sin probar',
  valid: 'Clave vigente',
  rejected: 'Clave rechazada',
  unreadable: 'Clave por reingresar',
};

export const needsNewClave = (state: CredentialState): boolean => state === 'rejected' || state === 'unreadable';
