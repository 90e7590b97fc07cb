export const FOLLOW_UP_STATES = ['new', 'under-review', 'client-told', 'being-corrected', 'payment-plan'] as const;

export type FollowUpState = (typeof FOLLOW_UP_STATES)[number];

export const FOLLOW_UP_LABELS: Record<FollowUpState, string> = {
  new: 'Nuevo',
  'under-review': 'En revisión',
  'client-told': 'Cliente avisado',
  'being-corrected': 'En corrección',
  'payment-plan': 'Convenio de pago',
};
