import type { SubjectSort, SubjectView } from '@/lib/contracts/risk-subject';

export const VIEW_LABELS: Record<SubjectView, string> = {
  'up-to-date': 'Al día',
  'with-findings': 'Con hallazgos',
  'with-exposure': 'Con exposición',
  'with-contingent': 'Con exposición contingente',
  'new-findings': 'Con hallazgos nuevos',
  'not-assessed': 'Sin evaluación o sin datos',
  failed: 'Evaluación fallida',
  'rejected-credentials': 'Clave rechazada',
  'f29-filed': 'F29 presentado',
  'f29-pending': 'F29 pendiente',
  'f29-unknown': 'F29 sin datos',
};

export const SORT_LABELS: Record<SubjectSort, string> = {
  name: 'Nombre',
  rut: 'RUT',
  level: 'Nivel',
  score: 'Puntaje',
  exposure: 'Exposición',
  dataUpdatedAt: 'Fecha de los datos',
  createdAt: 'Fecha de alta',
  riskSubjectType: 'Tipo',
  segment: 'Segmento',
  activityType: 'Actividad',
  primaryOffice: 'Oficina del SII',
  status: 'Estado de la evaluación',
};

export const ORIGIN_LABELS = { false: 'Solo reales', true: 'Solo inventados' };

const LARGEST_FIRST: SubjectSort[] = ['level', 'score', 'exposure', 'dataUpdatedAt', 'createdAt'];

export const naturalOrder = (sort: SubjectSort) => (LARGEST_FIRST.includes(sort) ? 'desc' : 'asc');
