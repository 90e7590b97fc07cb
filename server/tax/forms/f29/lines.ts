import type { Form, Line, Terms } from '../../engine/form.ts';
import { derived } from '../../engine/tax-module.ts';
import { additionalTax, changeOfSubject, payment, specialCredits, specialTaxes } from './back.ts';
import { advancePayments, credits, debits, result, withholdings } from './front.ts';
import type { Source } from './measures.ts';

/** The F29's lines by name. */
export const f29 = {
  ...debits,
  ...credits,
  ...result,
  ...withholdings,
  ...advancePayments,
  ...specialTaxes,
  ...additionalTax,
  ...changeOfSubject,
  ...specialCredits,
  ...payment,
};

export type F29Line = Line<Source>;

/** In the form's order. */
export const LINES: readonly F29Line[] = Object.values(f29);

const countOf = ({ count, label, section, since }: Line): F29Line[] =>
  count
    ? [
        {
          code: count,
          label: `${label}: documentos`,
          section,
          unit: 'count',
          backing: 'informative',
          ...(since && { since }),
        },
      ]
    : [];

/** The SII prints these beside a condonación. They only break down the interest and fines, and add to nothing. */
const SURCHARGE_DETAILS = Object.entries({
  931: 'Intereses',
  932: 'Multas',
  9311: 'Interés base',
  9312: 'Interés adicional',
}).map(([code, label]): F29Line => ({ ...payment.interestAndFines, code: Number(code), label }));

/** The number and the date of the resolution that grants a condonación, which are no amounts. */
const WAIVER_REFERENCES = new Set(['922', '915']);

/** What the compact F29 prints in a band above its totals. */
export const WAIVER_BAND = new Set([
  ...[payment.waivedShare, ...SURCHARGE_DETAILS].map(({ code }) => String(code)),
  ...WAIVER_REFERENCES,
]);

const BY_CODE = new Map([...LINES, ...LINES.flatMap(countOf), ...SURCHARGE_DETAILS].map((line) => [line.code, line]));

export const lineOf = (code: number | string): F29Line | undefined => BY_CODE.get(Number(code));

export const F29: Form<Source> = { name: 'F29', lines: LINES, lineOf };

/** A line, after the box that counts its documents. */
export const withCount = (line: F29Line): F29Line[] => [...countOf(line), line];

/** Every box, in the form's order. */
export const BOXES: readonly Line[] = LINES.flatMap(withCount);

/** Names some codes, in the form's order. */
export const boxesOf = (codes: readonly string[]) =>
  BOXES.map(({ code, label, unit }) => ({ code: String(code), label, unit })).filter(({ code }) =>
    codes.includes(code),
  );

/** The name, RUT, address, folio, period and resolution: the form numbers them as it does its amounts. */
export const IDENTITY_CODES = new Set([
  ...['1', '2', '3', '5', '6', '7', '8', '9', '15', '53', '55', '314', '315', '610'],
  ...WAIVER_REFERENCES,
]);

export const ORIGINAL_FILING_DATE = '9906';

/** Groups of lines that the method compares as one, since a peso moved within a group is no tax. */
export const sums = {
  documentDebit: { adds: [502, 513, 717, 764, 517, 501], subtracts: [510, 734, 818] },
  receiptsDebit: { adds: [111, 759], subtracts: [709] },
  /** d. */
  debit: { adds: [502, 513, 717, 764, 517, 501, 111, 759], subtracts: [510, 734, 818, 709] },
  /** c. */
  credit: { adds: [520, 762, 766, 525, 532], subtracts: [528] },
  imports: { adds: [535, 553] },
  diesel: { adds: [127, 544] },
  retainedVat: { adds: [39, 554], subtracts: [736] },
  vatSettled: { adds: [89, 755] },
  firstCategoryPpm: { adds: [62, 66, 123, 703] },
  anyPpm: { adds: [62, 66, 70, 123, 152, 703] },
  feesWithheld: { adds: [151, 155] },
  wagesWithheld: { adds: [48, 49] },
} satisfies Record<string, Terms>;

/** A group's lines, each with its sign. */
export const termsOf = derived(({ adds, subtracts = [] }: Terms): { line: F29Line; sign: 1 | -1 }[] =>
  [...adds, ...subtracts].flatMap((code) => {
    const line = lineOf(code);
    return line ? { line, sign: adds.includes(code) ? 1 : -1 } : [];
  }),
);
