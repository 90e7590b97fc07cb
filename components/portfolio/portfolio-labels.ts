import type { CredentialState, SubjectSort, SubjectView } from '@/lib/contracts/risk-subject';

export const VIEW_LABELS: Record<SubjectView, string> = {
  'up-to-date': 'Sin hallazgos',
  'with-findings': 'Con hallazgos',
  'with-exposure': 'Con exposición',
  'with-contingent': 'Con exposición contingente',
  'new-findings': 'Con hallazgos nuevos',
  'not-assessed': 'Sin evaluación o sin datos',
  outdated: 'Evaluación desactualizada',
  'records-behind': 'Con datos atrasados',
  failed: 'Evaluación fallida',
  'source-failed': 'Lectura incompleta',
  'rejected-credentials': 'Clave rechazada',
  'with-notices': 'Con notificaciones pendientes',
  'returns-filed': 'Al día con sus F29',
  'returns-overdue': 'Con algún F29 vencido',
  'f29-filed': 'F29 presentado',
  'f29-pending': 'F29 pendiente',
  'f29-due': 'F29 pendiente, en plazo',
  'f29-unconfirmed': 'F29 por confirmar',
  'f29-overdue': 'F29 del mes vencido',
  'f29-unknown': 'F29 sin datos',
};

export const SORT_LABELS: Record<SubjectSort, string> = {
  name: 'Nombre',
  rut: 'RUT',
  level: 'Nivel',
  score: 'Puntaje',
  exposure: 'Exposición',
  covered: 'Último mes con datos',
  dataUpdatedAt: 'Fecha de la última carga',
  createdAt: 'Fecha de alta',
  riskSubjectType: 'Tipo',
  segment: 'Segmento',
  activityType: 'Actividad',
  primaryOffice: 'Oficina del SII',
  status: 'Estado de la evaluación',
};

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
