/** `4.500`. Not `Intl`, whose output for four digits and for the sign varies between runtimes. */
export function formatInteger(value: number): string {
  const rounded = Math.round(Math.abs(value));
  const digits = String(rounded).replace(/\B(?=(\d{3})+$)/g, '.');
  return value < 0 && rounded > 0 ? `-${digits}` : digits;
}

/** `$4.500` and `-$4.500`. */
export const formatPesos = (value: number): string => formatInteger(value).replace(/^-?/, '$&$$');

/** `41.439,89`. */
export function formatDecimal(value: number, decimals: number): string {
  const [whole = '0', fraction] = Math.abs(value).toFixed(decimals).split('.');
  const text = formatInteger(Number(whole)) + (fraction ? `,${fraction}` : '');
  return value < 0 && /[1-9]/.test(text) ? `-${text}` : text;
}

/** `1 documento`, `1.200 documentos`. */
export const formatCount = (count: number, singular: string, plural = `${singular}s`): string =>
  `${formatInteger(count)} ${count === 1 ? singular : plural}`;
