/** What a debt is owed for. */
export const TAXES = ['iva', 'ila', 'retained-iva', 'advance-iva', 'ppm', 'fees', 'late-filing', 'giro'] as const;

export type Tax = (typeof TAXES)[number];

export const TAX_LABELS: Record<Tax, string> = {
  iva: 'IVA',
  ila: 'Impuesto adicional (ILA)',
  'retained-iva': 'IVA retenido',
  'advance-iva': 'IVA anticipado',
  ppm: 'PPM',
  fees: 'Retención de honorarios',
  'late-filing': 'Declaración fuera de plazo',
  giro: 'Giros',
};
