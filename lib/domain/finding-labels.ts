export const FINDING_CLASSES = ['determined', 'contingent', 'signal'] as const;

export type FindingClass = (typeof FINDING_CLASSES)[number];

export const CLASS_LABELS: Record<FindingClass, string> = {
  determined: 'Determinado',
  contingent: 'Contingente',
  signal: 'Señal',
};

export const CLASS_MEANINGS: Record<FindingClass, string> = {
  determined: 'Los registros del propio contribuyente contradicen lo que declaró.',
  contingent: 'Se adeuda solo si un hecho que no podemos ver resulta en su contra.',
  signal: 'Conviene revisarlo; no suma a la exposición.',
};

export const OUTCOMES = ['clear', 'flagged', 'not-applicable', 'missing-data'] as const;

export type Outcome = (typeof OUTCOMES)[number];

export const OUTCOME_LABELS: Record<Outcome, string> = {
  clear: 'Sin hallazgos',
  flagged: 'Con hallazgos',
  'not-applicable': 'No aplica',
  'missing-data': 'Faltan datos',
};

export const AREA_TITLES = {
  'debito-fiscal': 'Débito fiscal',
  'credito-fiscal': 'Crédito fiscal',
  declaraciones: 'Declaraciones',
  proveedores: 'Proveedores',
  'notas-de-credito': 'Notas de crédito',
  'ppm-y-retenciones': 'PPM y retenciones',
  renta: 'Renta anual',
  patrones: 'Patrones',
};

export type Area = keyof typeof AREA_TITLES;

export const AREAS = Object.keys(AREA_TITLES) as Area[];

export const FOLLOW_UP_STATES = ['new', 'under-review', 'client-told', 'being-corrected', 'payment-plan'] as const;

export type FollowUpState = (typeof FOLLOW_UP_STATES)[number];

export const FOLLOW_UP_LABELS: Record<FollowUpState, string> = {
  new: 'Nuevo',
  'under-review': 'En revisión',
  'client-told': 'Cliente avisado',
  'being-corrected': 'En corrección',
  'payment-plan': 'Convenio de pago',
};
