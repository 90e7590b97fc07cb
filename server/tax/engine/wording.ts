import { formatDecimal, formatPesos } from '../../../lib/domain/pesos.ts';

/** `62,5%`. */
export const formatShare = (part: number, whole: number): string =>
  `${formatDecimal((100 * part) / whole, 1).replace(/,0$/, '')}%`;

/** `$900 − $400 = $500`. */
export const subtraction = (minuend: number, subtrahend: number): string => {
  const taken = subtrahend < 0 ? `(${formatPesos(subtrahend)})` : formatPesos(subtrahend);
  return `${formatPesos(minuend)} − ${taken} = ${formatPesos(minuend - subtrahend)}`;
};

const LIST = new Intl.ListFormat('es');

/** `a, b y c`, and `UTM e IPC`. */
export const enumerate = (items: readonly string[]): string => LIST.format(items);

/** The sentences that apply, as one paragraph. */
export const paragraph = (...sentences: (string | false | null | undefined)[]): string =>
  sentences.filter(Boolean).join(' ');

/** What a register's total became once timing differences moved it, if they did. */
export const afterTiming = (registered: number, moved: number): string =>
  registered === moved ? '' : ` (${formatPesos(moved)} al considerar lo declarado en otro mes)`;
