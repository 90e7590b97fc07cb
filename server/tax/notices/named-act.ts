import type { ActKind } from '../../../lib/domain/notices.ts';
import { searchKey } from '../../../lib/domain/search-key.ts';

/**
 * A giro is also a line of business, and a liquidación also a kind of invoice or a payslip. The SII garbles accents in
 * several ways, so no wording relies on what stands for one.
 */
const WORDINGS: [ActKind, RegExp][] = [
  ['citacion', /\bcitaci/],
  ['liquidacion', /\bliquidaci(?!.{0,10}?n(es)?[ -](de )?(factura|sueldo|remuneraci))/],
  ['resolucion', /\bresoluci/],
  ['giro', /(?<!(rmino|cambio|(ampliaci|modificaci|actualizaci).{0,10}n) del? |\b[st]us? )\bgiros?\b(?! comercial)/],
];

/** The act that a formal notice names, if any. */
export const namedAct = (text: string): ActKind | null =>
  WORDINGS.find(([, wording]) => wording.test(searchKey(text)))?.[0] ?? null;
