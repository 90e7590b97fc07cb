import type { Draft, DraftBox, DraftLine, TypedValue } from '../../../../../lib/contracts/draft.ts';
import type { Period } from '../../../../../lib/domain/period.ts';
import type { EvidenceList } from '../../../engine/evidence.ts';
import { type Codes, type Line, withTotals, workedOut } from '../../../engine/form.ts';
import { F29, f29, LINES, lineOf } from '../lines.ts';
import { codesReadBy, linesOfPeriod, withoutZeros } from './boxes.ts';

/** What the records say of one box. */
export interface Figure {
  /** Null where they cannot say. */
  value: number | null;
  how: string;
  /** No file would settle it: the analyst is to type it or, where it has a value, to confirm that. */
  asked?: boolean;
  /** Unknown, but with no sign that this taxpayer ever uses it. */
  unlikely?: boolean;
  evidence?: () => EvidenceList;
}

/** By code. A box with no figure is 0, or its formula. */
export type Figures = Map<number, Figure>;

export type Typed = Readonly<Record<string, TypedValue>>;

export interface FilledForm extends Pick<Draft, 'codes' | 'unknown' | 'complete'> {
  period: Period;
  figures: Figures;
  typed: Typed;
  /** Whether a formula was worked out without something that it needs. */
  isPartial(line: Line): boolean;
  /** The whole form, had these codes other values. */
  withValues(values: Codes): Codes;
}

const HOW_WORKED_OUT = new Map<Line, string>([
  [f29.ppm, 'La base (563) por la tasa (115), menos el crédito (68). Es 0 si se declara una pérdida (30).'],
  [f29.postponed, 'Todo el IVA del mes, si se marca la casilla 756.'],
  [f29.trainingCredit, 'El crédito por capacitación (721 y 722), hasta el monto del PPM.'],
  [f29.advanceUsed, 'El anticipo (543), hasta el IVA determinado (89).'],
]);

const SUBTRACTED = new Set(
  [
    f29.totalDebits,
    f29.totalCredits,
    f29.subtotal,
    f29.ilaDebits,
    f29.ilaCredits,
    f29.retainedDue,
    f29.totalDetermined,
  ].flatMap(({ terms }) => terms?.subtracts ?? []),
);

/** Typed values over the records' figures, and the totals of both. What is unknown adds nothing. */
export function fillForm(period: Period, figures: Figures, typed: Typed): FilledForm {
  const given = Object.fromEntries([...figures].map(([code, { value }]) => [code, value ?? 0]));
  const fixed = Object.fromEntries(Object.entries(typed).map(([code, { value }]) => [code, value]));
  const withValues = (values: Codes) => withTotals(F29, given, { ...fixed, ...values });
  const { [f29.toPayLate.code]: _, ...codes } = withValues({});
  const open = [...figures].filter(([code]) => !typed[code]);
  const unknown = new Set(open.flatMap(([code, { value }]) => (value === null ? code : [])));
  const lacks = (code: number): boolean => {
    const line = lineOf(code);
    return unknown.has(code) || (!!line && !typed[code] && codesReadBy(line, codes).some(lacks));
  };
  const known = Object.fromEntries(Object.entries(codes).filter(([code]) => !unknown.has(Number(code))));
  return {
    period,
    figures,
    typed,
    codes: { ...withoutZeros(known), ...fixed, [f29.toPay.code]: codes[f29.toPay.code] ?? 0 },
    unknown: [...unknown].sort((a, b) => a - b).map(String),
    complete: unknown.size === 0 && !open.some(([, { asked }]) => asked),
    isPartial: ({ code }) => !unknown.has(code) && lacks(code),
    withValues,
  };
}

function howOf(line: Line, { codes }: FilledForm): string {
  const { terms, formula } = line;
  if (!formula) return 'No sale de los registros, y ninguno de los últimos tres F29 lo traía.';
  if (!terms) return HOW_WORKED_OUT.get(line) ?? 'Lo que queda de este crédito después de pagar el mes.';
  const [adds = [], subtracts = []] = [terms.adds, terms.subtracts].map((some) => some?.filter((code) => codes[code]));
  if (adds.length + subtracts.length === 0) return 'Sus códigos van en cero.';
  return `${adds.length + subtracts.length > 1 ? 'Códigos' : 'Código'} ${[adds.join(' + '), ...subtracts].join(' − ').trim()}.`;
}

function boxOf(line: Line, form: FilledForm): DraftBox {
  const { code, label, unit } = line;
  const figure = form.figures.get(code);
  const typed = form.typed[code] ?? null;
  const computed = figure ? figure.value : workedOut(form, line);
  return { code: String(code), label, unit, value: typed?.value ?? computed, computed, typed };
}

function draftLineOf(line: Line, form: FilledForm, evidenceCount: (code: number) => number): DraftLine {
  const figure = form.figures.get(line.code);
  const box = boxOf(line, form);
  const countLine = lineOf(line.count ?? '');
  const count = countLine ? boxOf(countLine, form) : null;
  const isAsked = (code: number | undefined) => !!code && !form.typed[code] && !!form.figures.get(code)?.asked;
  const holdsSomething = (one: DraftBox | null) =>
    one && (one.value === null ? !figure?.unlikely : one.value !== 0 || (one.computed !== 0 && !figure?.unlikely));
  const partial = form.isPartial(line);
  return {
    ...box,
    // Nothing plus something unknown is no 0.
    value: partial && box.value === 0 ? null : box.value,
    count,
    total: line.terms !== undefined,
    subtracts: SUBTRACTED.has(line.code),
    partial,
    asked: isAsked(line.code) || isAsked(line.count),
    inUse: line === f29.toPay || Boolean(holdsSomething(box) || holdsSomething(count)),
    how: figure?.how ?? howOf(line, form),
    evidenceCount: evidenceCount(line.code),
  };
}

export function sectionsOf(form: FilledForm, evidenceCount: (code: number) => number): Draft['sections'] {
  const lines = linesOfPeriod(form.period);
  return [...new Set(LINES.map(({ section }) => section))].map((title) => ({
    title,
    lines: lines.filter(({ section }) => section === title).map((line) => draftLineOf(line, form, evidenceCount)),
  }));
}
