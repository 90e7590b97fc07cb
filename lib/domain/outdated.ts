/** What an assessment is computed from, and a feature can change. */
export const CHANGED_INPUTS = ['records', 'profile', 'explanations', 'payments', 'parameters', 'registry'] as const;

/** Why an assessment is no longer today's truth. */
export const OUTDATED_REASONS = [...CHANGED_INPUTS, 'rules', 'prescription', 'cut-off'] as const;

export type ChangedInput = (typeof CHANGED_INPUTS)[number];
export type OutdatedReason = (typeof OUTDATED_REASONS)[number];

/** Taking in an explanation keeps the cut-off, so that the figure moves by that finding alone. */
export const keepsCutOff = (reasons: readonly OutdatedReason[]): boolean =>
  reasons.includes('explanations') &&
  reasons.every((reason) => ['explanations', 'prescription', 'cut-off'].includes(reason));

const CAUSES: Record<OutdatedReason, string> = {
  records: 'cambiaron sus datos',
  profile: 'cambió su ficha',
  explanations: 'cambiaron las explicaciones',
  payments: 'cambiaron los pagos marcados',
  parameters: 'cambiaron los parámetros',
  registry: 'cambió la nómina del SII',
  rules: 'hay una versión nueva de las reglas',
  prescription: 'una deuda prescribió después de su fecha de corte',
  'cut-off': 'su fecha de corte quedó lejos de hoy',
};

/** `cambiaron sus datos y cambió su ficha`. */
export const describeOutdated = (reasons: readonly OutdatedReason[]): string =>
  new Intl.ListFormat('es').format(reasons.map((reason) => CAUSES[reason]));
