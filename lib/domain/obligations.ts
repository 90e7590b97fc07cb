/** What "am I all right with the SII?" is made of. */
export const OBLIGATIONS = ['returns', 'iva', 'other-taxes', 'withholdings', 'payments', 'notices', 'income'] as const;

export type Obligation = (typeof OBLIGATIONS)[number];

export const OBLIGATION_LABELS: Record<Obligation, string> = {
  returns: 'Declaraciones',
  iva: 'IVA',
  'other-taxes': 'Otros impuestos',
  withholdings: 'Retenciones',
  payments: 'Pagos',
  notices: 'Notificaciones',
  income: 'Renta',
};

export const OBLIGATION_STATES = ['clear', 'flagged', 'not-checked'] as const;

export type ObligationState = (typeof OBLIGATION_STATES)[number];

export const OBLIGATION_STATE_LABELS: Record<ObligationState, string> = {
  clear: 'En orden',
  flagged: 'Requiere atención',
  'not-checked': 'Sin revisar',
};
