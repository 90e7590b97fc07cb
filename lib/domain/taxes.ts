/** What a debt is owed for. */
export const TAXES = [
  'iva',
  'ila',
  'retained-iva',
  'advance-iva',
  'ppm',
  'fees',
  'income',
  'late-filing',
  'giro',
] as const;

export type Tax = (typeof TAXES)[number];

export const TAX_LABELS: Record<Tax, string> = {
  iva: 'IVA',
  ila: 'Impuesto adicional (ILA)',
  'retained-iva': 'IVA retenido',
  'advance-iva': 'IVA anticipado',
  ppm: 'PPM',
  fees: 'Retención de honorarios',
  income: 'Impuesto a la renta',
  'late-filing': 'Declaración fuera de plazo',
  giro: 'Giros',
};
