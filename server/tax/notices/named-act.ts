import type { ActKind } from '../../../lib/domain/notices.ts';
import { searchKey } from '../../../lib/domain/search-key.ts';

/** A giro is also a line of business, and a liquidación also a kind of invoice or a payslip. */
const WORDINGS: [ActKind, RegExp][] = [
  ['citacion', /\bcitacion\b/],
  ['liquidacion', /\bliquidacion(es)?\b(?![ -](de )?(factura|sueldo|remuneracion))/],
  ['giro', /(?<!\b(termino|cambio|ampliacion|modificacion) del? )\bgiros?\b/],
];

/** The act that a line of the SII's lists names, if any. */
export const namedAct = (text: string): ActKind | null =>
  WORDINGS.find(([, wording]) => wording.test(searchKey(text)))?.[0] ?? null;
