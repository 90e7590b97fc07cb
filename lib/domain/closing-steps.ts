/** Where a client stands in a month's close, in order. */
export const STEP_LABELS = {
  'registers-missing': 'Faltan registros',
  'draft-incomplete': 'Borrador incompleto',
  ready: 'Listo para revisar',
  reviewed: 'Revisado',
  told: 'Cliente avisado',
  filed: 'Presentado',
  paid: 'Pagado',
  'not-required': 'No le corresponde',
};

export type ClosingStep = keyof typeof STEP_LABELS;

export const CLOSING_STEPS = Object.keys(STEP_LABELS) as ClosingStep[];

/** The steps that a person can tick. */
export const TICKED_STEPS = ['reviewed', 'told', 'filed', 'paid'] as const satisfies ClosingStep[];

export type TickedStep = (typeof TICKED_STEPS)[number];

export const isFiled = (step: ClosingStep): boolean => step === 'filed' || step === 'paid';

/** Nothing is left to do. */
export const isClosed = (step: ClosingStep): boolean => step === 'paid' || step === 'not-required';
