/**
 * What the dashboard's numbers open. `up-to-date` has a known level and no open determined or contingent finding;
 * `returns-filed` is "al día". The `f29-` views are of the month that has ended, and due, unconfirmed and overdue
 * divide `f29-pending`.
 */
export const VIEW_LABELS = {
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

export const SORT_LABELS = {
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
