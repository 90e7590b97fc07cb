/** What a debt is owed for. */
export const TAX_LABELS = {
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

export type Tax = keyof typeof TAX_LABELS;

export const TAXES = Object.keys(TAX_LABELS) as Tax[];
