import { linesOf } from '../../../lib/views/draft-reading.ts';
import { buildParameters, draft } from '../../../server/tax/index.ts';
import { doc, f29, JUNE, MAY, purchases, type Setup, sales, summary } from '../records.ts';

export const typedAs = (codes: Record<string, number>) =>
  Object.fromEntries(Object.entries(codes).map(([code, value]) => [code, { value, by: null, at: null }]));

/** A May that was declared as registered, with a PPM of 1% and any further codes. */
export const may = (codes = {}) => [
  sales(MAY, doc(190_000)),
  purchases(MAY),
  f29(MAY, { 502: 190_000, 563: 1_000_000, 115: 1, 62: 10_000, ...codes }),
];

/** A June with $1.900.000 of débito, no boletas, and these purchases. */
export const june = (...bought) => [
  sales(JUNE, doc(1_900_000)),
  summary(JUNE, [{ type: 33, net: 10_000_000, vat: 1_900_000 }]),
  purchases(JUNE, ...bought),
];

/** June's draft. */
export function drafted(parts: Setup['parts'], typed = {}, { profile = {}, asOf = '2026-07-15' } = {}) {
  const records = { rut: '76900101-8', profile, parts: parts.flat(), suppliers: new Map() };
  const result = draft(records, JUNE, asOf, buildParameters(), { typed: typedAs(typed) });
  const line = (code: number) => linesOf(result.draft).find((each) => each.code === String(code));
  return { ...result, ...result.draft, line };
}
