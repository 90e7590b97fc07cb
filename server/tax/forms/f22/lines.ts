import { formatPesos } from '../../../../lib/domain/pesos.ts';
import type { Regime } from '../../../../lib/domain/taxpayer-profile.ts';
import { type Codes, type Form, type Line, sumTerms, valueIn, withTotals } from '../../engine/form.ts';
import type { Parameters } from '../../parameters/parameters.ts';
import { percentOf, scale } from '../../rounding.ts';
import { box12, box17, box22 } from './boxes.ts';
import { firstCategory, generalTax, settlement } from './front.ts';
import { balanceIndexation, taxRate, utaOf } from './rates.ts';

export { box12, box17, box22 };

/** The front page's lines by name. */
export const f22 = { ...firstCategory, ...generalTax, ...settlement };

/** The last year of income whose form was published. Later ones use its lines. */
export const LAST_KNOWN_FORM = 2025;

export const BOXES = { 'pro-pyme': box17, 'pro-pyme-transparent': box22 };

export type ProPyme = keyof typeof BOXES;

const formOf = (lines: Line[]): Form => {
  const byCode = new Map(lines.map((line) => [line.code, line]));
  return { name: 'F22', lines, lineOf: (code) => byCode.get(Number(code)) };
};

const linesOf = (...parts: Record<string, Line>[]): Line[] => parts.flatMap((part) => Object.values(part));

/** Every line, to name a code. Only `f22Of` can work out the tax. */
export const F22 = formOf(linesOf(box17, box22, box12, f22));

const OF_REGIME: Record<ProPyme, Line[]> = {
  'pro-pyme': linesOf(box17, firstCategory, settlement),
  'pro-pyme-transparent': linesOf(box22, settlement),
};

export interface FormYear {
  year: number;
  parameters: Parameters;
  /** A natural person pays nothing on a base of up to 1 UTA (LIR art. 40 N°6). */
  individual: boolean;
}

/** A year's form, with its rates: whole, or as one Pro Pyme regime fills it. */
export function f22Of({ year, parameters, individual }: FormYear, regime?: ProPyme): Form {
  const taxOn = (base: number) => percentOf(base, taxRate('pro-pyme', year));
  const formulas: Record<number, Line['formula']> = {
    18: (at) => (at(1440) > (individual ? utaOf(year, parameters) : 0) ? at(1440) : 0),
    19: (at) => Math.min(taxOn(at(18)), sumTerms(f22.credits.terms ?? { adds: [] }, at)),
    20: (at) => Math.max(0, taxOn(at(18)) - at(19)),
    1113: (at) => Math.max(0, percentOf(at(1109), taxRate('general', year)) - at(1111)),
    39: (at) => at(90) && scale(at(90), balanceIndexation(year, parameters), 1000),
  };
  return formOf(
    (regime ? OF_REGIME[regime] : F22.lines).map((line) => {
      const formula = formulas[line.code];
      return formula ? { ...line, formula } : line;
    }),
  );
}

const states = (codes: Codes, box: Record<string, Line>): boolean => linesOf(box).some(({ code }) => codes[code]);

/** The regime whose box a return fills. */
export function regimeOfBox(codes: Codes): Regime | null {
  if (states(codes, box17)) return 'pro-pyme';
  if (states(codes, box22)) return 'pro-pyme-transparent';
  return states(codes, { ...box12, ...generalTax }) ? 'general' : null;
}

/** The same withdrawals, as the box of the owners' profits states them. */
export const WITHDRAWALS_ELSEWHERE = 1704;

export const withdrawalsIn = (codes: Codes): number =>
  codes[box17.withdrawals.code] || (codes[WITHDRAWALS_ELSEWHERE] ?? 0);

/** What stayed in the firm. */
export const investedIn = (codes: Codes): number =>
  valueIn({ codes }, box17.beforeIncentive) - withdrawalsIn(codes) - valueIn({ codes }, box17.rejected);

/** The front page may come without what stands behind these, and they are then taken as printed. */
const MAY_STAND_ALONE = [f22.base, f22.generalTax, f22.allPpm];

/** Those that are taken as filed, whatever their formula gives. Code 39 is 0 for whoever paid before March's IPC. */
export function givenTotals(codes: Codes): Codes {
  const alone = MAY_STAND_ALONE.filter((line) =>
    line === f22.base ? !states(codes, box17) : !line.terms?.adds.some((code) => codes[code]),
  );
  return Object.fromEntries([...alone, f22.indexation].map(({ code }) => [code, codes[code] ?? 0]));
}

const ROUNDING_PESOS = 2;

/** A return with the totals that it leaves out, and the first of those it states that misses its terms. */
export function addUp(form: Form, codes: Codes): { codes: Record<string, number>; mismatch: string | null } {
  const given = givenTotals(codes);
  const whole = withTotals(form, codes, { ...given, ...codes });
  const at = (code: number) => whole[code] ?? 0;
  // A transparent firm hands its PPM to its owners, and no such form has been seen to say whether 305 counts them.
  const handedOver = (line: Line) => (line.code === f22.result.code && states(codes, box22) ? at(f22.allPpm.code) : 0);
  const off = form.lines.find(
    (line) =>
      line.formula &&
      !(line.code in given) &&
      [0, handedOver(line)].every(
        (added) => Math.abs(at(line.code) - added - (line.formula?.(at) ?? 0)) > ROUNDING_PESOS,
      ),
  );
  return {
    codes: Object.fromEntries(Object.entries(whole).filter(([code, value]) => value !== 0 || code in codes)),
    mismatch: off
      ? `el código ${off.code} dice ${formatPesos(at(off.code))}, y sus términos dan ${formatPesos(off.formula?.(at) ?? 0)}`
      : null,
  };
}
