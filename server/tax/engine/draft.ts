import type { DraftBox, DraftLine, DraftRemark, FormDraft, TypedValue } from '../../../lib/contracts/draft.ts';
import { formatBoxValue } from '../../../lib/domain/draft-labels.ts';
import { type EvidenceList, listed } from './evidence.ts';
import { type Codes, type Form, type Line, withTotals, workedOut } from './form.ts';

/** What the records say of one box. */
export interface Figure extends Partial<Pick<DraftLine, 'offers' | 'misses'>> {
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

export type Remark = Omit<DraftRemark, 'evidenceCount'> & { evidence?: EvidenceList };

/** A form as one period's draft fills it: `lines` are only those that can be filled. */
export interface BlankForm<Source = unknown> extends Form<Source> {
  /** What it comes to. It shows even when it is 0. */
  result: Line;
  /** How each formula that is no plain sum works, in words. */
  formulas: ReadonlyMap<Line, string>;
  /** Said of a line that no record gives. */
  unsourced?: string;
  /** May be typed below 0. */
  signed: readonly Line[];
}

export interface FilledForm extends Pick<FormDraft, 'codes' | 'unknown' | 'complete'> {
  blank: BlankForm;
  figures: Figures;
  typed: Typed;
  /** Unknown, and with no value to confirm. */
  isBlank(line: Pick<Line, 'code'>): boolean;
  /** Whether a formula was worked out without something that it needs. */
  isPartial(line: Line): boolean;
  /** The whole form, had these codes other values. */
  withValues(values: Codes): Codes;
}

/** The codes that a formula reads, given the form's values. */
export function codesReadBy({ formula }: Line, codes: Codes): number[] {
  const read = new Set<number>();
  formula?.((code) => {
    read.add(code);
    return codes[code] ?? 0;
  });
  return [...read];
}

/** Typed values over the records' figures, and the totals of both. What is unknown adds nothing. */
export function fillForm(blank: BlankForm, computed: Figures, entered: Typed): FilledForm {
  const [figures, typed] = [new Map(computed), { ...entered }];
  for (const [code, { value, by, confirms }] of Object.entries(entered)) {
    const [figure, line] = [figures.get(Number(code)), blank.lineOf(code)];
    if (!confirms || !figure || !line || (figure.value ?? value) === value) continue;
    delete typed[code];
    const how = `${by} confirmó ${formatBoxValue(line.unit, value)}, y lo calculado cambió después. ${figure.how}`;
    figures.set(line.code, { ...figure, how });
  }
  const given = Object.fromEntries([...figures].map(([code, { value }]) => [code, value ?? 0]));
  const fixed = Object.fromEntries(Object.entries(typed).map(([code, { value }]) => [code, value]));
  const withValues = (values: Codes) => withTotals(blank, given, { ...fixed, ...values });
  const codes = withValues({});
  const open = [...figures].filter(([code]) => !typed[code]);
  const unknown = open.flatMap(([code, { value, asked }]) => (value === null || asked ? code : []));
  const isBlank = ({ code }: { code: number }) => !typed[code] && figures.get(code)?.value === null;
  const lacks = (code: number): boolean => {
    const line = blank.lineOf(code);
    return isBlank({ code }) || (!!line && !typed[code] && codesReadBy(line, codes).some(lacks));
  };
  const isStated = ([code, value]: [string, number]) => value !== 0 || code in typed || +code === blank.result.code;
  return {
    blank,
    figures,
    typed,
    codes: Object.fromEntries(Object.entries(codes).filter(isStated)),
    unknown: unknown.sort((a, b) => a - b).map(String),
    complete: unknown.length === 0,
    isBlank,
    isPartial: ({ code }) => !isBlank({ code }) && lacks(code),
    withValues,
  };
}

function howOf(line: Line, { codes, blank }: FilledForm): string {
  const { terms, formula } = line;
  if (!formula) return blank.unsourced ?? `No sale de los registros, y no se vio en sus últimos ${blank.name}.`;
  if (!terms || blank.formulas.has(line))
    return blank.formulas.get(line) ?? 'Se calcula con otras líneas del formulario.';
  const [adds = [], subtracts = []] = [terms.adds, terms.subtracts].map((some) => some?.filter((code) => codes[code]));
  if (adds.length + subtracts.length === 0) return 'Sus códigos van en cero.';
  const named = adds.length + subtracts.length > 1 ? 'Códigos' : 'Código';
  if (adds.length === 0) return `${named} ${subtracts.join(' + ')}, con signo menos.`;
  return `${named} ${[adds.join(' + '), ...subtracts].join(' − ')}.`;
}

function boxOf(line: Line, form: FilledForm): DraftBox {
  const { code, label, unit } = line;
  const figure = form.figures.get(code);
  const typed = form.typed[code] ?? null;
  const computed = figure ? figure.value : workedOut(form, line);
  return { code: String(code), label, unit, value: typed?.value ?? computed, computed, typed };
}

/** A balance, which stops at 0, only sets two sides against each other. */
const isSubtracted = ({ code }: Line, { lines }: Form): boolean =>
  lines.some(({ terms, formula }) => terms?.subtracts?.includes(code) && formula?.((term) => Number(term === code)));

function draftLineOf(line: Line, form: FilledForm): DraftLine {
  const figure = form.figures.get(line.code);
  const box = boxOf(line, form);
  const countLine = form.blank.lineOf(line.count ?? '');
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
    subtracts: isSubtracted(line, form.blank),
    partial,
    asked: isAsked(line.code) || isAsked(line.count),
    offers: figure?.offers ?? [],
    misses: figure?.misses ?? [],
    inUse:
      line === form.blank.result ||
      Boolean(holdsSomething(box) || holdsSomething(count) || (figure?.asked && !figure.unlikely)),
    how: figure?.how ?? howOf(line, form),
    evidenceCount: figure?.evidence?.().count ?? 0,
  };
}

export interface Drafted<Reply = FormDraft> {
  draft: Reply;
  /** The documents of a line, by its code, or of a remark, by its key. Anything else has none. */
  evidenceOf(key: string): EvidenceList;
}

/** A filled form as a reply, with what only its kind of form says. */
export function layOut<Own>(form: FilledForm, remarks: readonly Remark[], own: Own) {
  const { blank, codes, unknown, complete, figures } = form;
  const sections = [...new Set(blank.lines.map(({ section }) => section))].map((title) => ({
    title,
    lines: blank.lines.filter(({ section }) => section === title).map((line) => draftLineOf(line, form)),
  }));
  const counted = remarks.map(({ evidence, ...remark }) => ({ ...remark, evidenceCount: evidence?.count ?? 0 }));
  return {
    draft: { ...own, codes, unknown, complete, sections, remarks: counted },
    evidenceOf: (key: string): EvidenceList =>
      remarks.find((remark) => remark.key === key)?.evidence ?? figures.get(Number(key))?.evidence?.() ?? listed([]),
  };
}
