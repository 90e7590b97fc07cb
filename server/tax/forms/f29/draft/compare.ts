import type { DraftComparison, DraftDifference } from '../../../../../lib/contracts/draft.ts';
import { codesReadBy, type FilledForm } from '../../../engine/draft.ts';
import { type Codes, valueIn, withTotals, workedOut } from '../../../engine/form.ts';
import { sum } from '../../../rounding.ts';
import { F29, type F29Line, f29, LINES, lineOf, withCount } from '../lines.ts';

const ROUNDING_PESOS = 2;

type Effect = Pick<DraftDifference, 'unpaid' | 'carriedInExcess'>;

const CLOSING_CODES = LINES.flatMap(({ carriedFrom }) => carriedFrom ?? []);

const differ = ({ unit }: F29Line, a: number, b: number): boolean =>
  Math.abs(a - b) > (unit === 'pesos' ? ROUNDING_PESOS : 0);

const hasEffect = ({ unpaid, carriedInExcess }: Effect): boolean => unpaid !== 0 || carriedInExcess !== 0;

/** Postponed IVA is paid all the same, only later. */
function effectBetween(drafted: Codes, other: Codes): Effect {
  const paid = (codes: Codes) => valueIn({ codes }, f29.toPay) + valueIn({ codes }, f29.postponed);
  const carried = (codes: Codes) => sum(CLOSING_CODES, (code) => codes[code] ?? 0);
  const beyondRounding = (pesos: number) => (Math.abs(pesos) > ROUNDING_PESOS ? pesos : 0);
  return {
    unpaid: beyondRounding(paid(drafted) - paid(other)),
    carriedInExcess: beyondRounding(carried(other) - carried(drafted)),
  };
}

/** The codes that a total rests on and that the other form does not state, and whether it states any of the rest. */
function termsBehind(total: F29Line, stated: Codes, drafted: Codes) {
  const unstated = new Set<number>();
  let statesSome = false;
  const visit = (line: F29Line) => {
    for (const code of codesReadBy(line, drafted)) {
      const term = lineOf(code);
      if (code in stated) statesSome = true;
      else if (term && !unstated.has(code)) {
        unstated.add(code);
        visit(term);
      }
    }
  };
  visit(total);
  return { unstated, statesSome };
}

/**
 * The codes that an abridged list leaves to the draft: those under a total that is stated with none of its terms, or
 * that only adds up with the draft's. Any other unstated code is 0.
 */
function assumedBy(stated: Codes, drafted: Codes): Codes {
  const asDrafted = { codes: withTotals(F29, drafted, stated) };
  const assumed = LINES.filter(({ code, formula }) => formula && stated[code]).flatMap((total) => {
    const { unstated, statesSome } = termsBehind(total, stated, asDrafted.codes);
    const addsUp = !differ(total, valueIn(asDrafted, total), workedOut(asDrafted, total));
    return addsUp || !statesSome ? [...unstated] : [];
  });
  return Object.fromEntries(assumed.map((code) => [code, drafted[code] ?? 0]));
}

function differenceIn(line: F29Line, form: FilledForm, stated: Codes, other: Codes): DraftDifference | null {
  const { code, label, unit, formula, terms } = line;
  const [drafted, value] = [valueIn(form, line), other[code] ?? 0];
  const isLeftOut = !(code in stated) && (formula || unit === 'count');
  if (form.isPartial(line) || !differ(line, drafted, value)) return null;
  // A formula answers only for its own slip: what its terms carry into it is theirs.
  const own = formula && !form.typed[code] ? value - workedOut({ codes: other }, line) : value - drafted;
  const effect = effectBetween(form.codes, form.withValues({ [code]: drafted + own }));
  if (isLeftOut && !hasEffect(effect)) return null;
  const values = { drafted: form.isBlank(line) ? null : drafted, stated: stated[code] ?? null };
  return { code: String(code), label, unit, total: terms !== undefined, ...values, ...effect };
}

/** Tables of returns often leave out the lines that only inform, which is listed and breaks no match. Sales do. */
const breaksMatch = (difference: DraftDifference): boolean =>
  difference.drafted !== null &&
  difference.unit !== 'count' &&
  (difference.stated !== null || hasEffect(difference) || lineOf(difference.code)?.section === f29.exemptSales.section);

/** Another F29 of the month against the draft: each difference, and what it moves. */
export function compareWith(form: FilledForm, stated: Codes): Omit<DraftComparison, 'cost'> {
  const assumed = assumedBy(stated, form.codes);
  const other = withTotals(F29, assumed, stated);
  const lines = LINES.filter((line) => form.blank.lines.includes(line)).flatMap(withCount);
  const differences = lines.flatMap((line) => differenceIn(line, form, stated, other) ?? []);
  const known = differences.filter(breaksMatch);
  // With something unknown the two results cannot be compared, so only the lines that both have are.
  const blanks = lines.filter(form.isBlank);
  const sameBlanks = Object.fromEntries(blanks.map(({ code }) => [code, other[code] ?? 0]));
  const terms = Object.fromEntries(known.filter(hasEffect).map(({ code }) => [code, other[code] ?? 0]));
  const effect =
    blanks.length === 0
      ? effectBetween(form.codes, other)
      : effectBetween(form.withValues(sameBlanks), form.withValues({ ...sameBlanks, ...terms }));
  const agrees = known.length === 0 && !hasEffect(effect);
  return {
    matches: agrees && !form.complete ? null : agrees,
    differences,
    assumed: lines.flatMap(({ code, label, unit, formula }) => {
      const value = assumed[code];
      return value && !formula ? { code: String(code), label, unit, value } : [];
    }),
    toPay: valueIn({ codes: other }, f29.toPay),
    ...effect,
  };
}

/** Where two whole forms part, in the amounts that move what is paid or carried. */
export function differingCodes(a: Codes, b: Codes): string[] {
  const [first, second] = [withTotals(F29, a, a), withTotals(F29, assumedBy(b, a), b)];
  const moves = ({ code }: F29Line) =>
    hasEffect(effectBetween(withTotals(F29, a), withTotals(F29, a, { [code]: second[code] ?? 0 })));
  return LINES.filter((line) => differ(line, first[line.code] ?? 0, second[line.code] ?? 0) && moves(line)).map(
    ({ code }) => String(code),
  );
}
