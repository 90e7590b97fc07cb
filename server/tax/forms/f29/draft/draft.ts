import type { Draft, DraftComparison } from '../../../../../lib/contracts/draft.ts';
import { addDays, type CalendarDate } from '../../../../../lib/domain/calendar-date.ts';
import type { Period } from '../../../../../lib/domain/period.ts';
import { type EvidenceList, listed } from '../../../engine/evidence.ts';
import { type Examination, type Explanations, examine } from '../../../engine/examine.ts';
import { type Codes, valueIn } from '../../../engine/form.ts';
import { digest } from '../../../engine/hashing.ts';
import { withSurcharges } from '../../../engine/surcharges.ts';
import { type Facts, gatherFacts } from '../../../facts/facts.ts';
import { collectFilings, type FiledReturn } from '../../../facts/filings.ts';
import type { Month } from '../../../facts/month.ts';
import type { Parameters } from '../../../parameters/parameters.ts';
import { currentParts } from '../../../records/current-parts.ts';
import { packDate } from '../../../records/rcv/documents.ts';
import type { TaxpayerRecords } from '../../../records/taxpayer-records.ts';
import { sum } from '../../../rounding.ts';
import { TAX_MODULES } from '../../../taxes/list.ts';
import { f29 } from '../lines.ts';
import { compareWith } from './compare.ts';
import { figuresOf } from './figures.ts';
import { type FilledForm, fillForm, sectionsOf, type Typed } from './form.ts';
import { missingRecords, remarksOf } from './remarks.ts';
import { type Situation, situationOf } from './situation.ts';

/** A slip made on the deadline is priced as if it were mended this much later. */
const DAYS_TO_NOTICE = 30;

export interface Drafted {
  /** With no `proposal` and no `filed.earlier`, which only a server keeps. */
  draft: Draft;
  /** The documents of a line, by its code, or of a remark, by its key. Anything else has none. */
  evidenceOf(key: string): EvidenceList;
  compare(codes: Codes): DraftComparison;
}

/** A month's form alone, from facts already examined. A carried balance that is given stands for the records' own. */
export function draftForm(facts: Facts, examination: Examination, period: Period, given: Codes = {}): FilledForm {
  const typed = Object.fromEntries(Object.entries(given).map(([code, value]) => [code, { value, by: null, at: null }]));
  return fillForm(period, figuresOf(situationOf(facts, examination, period, typed)), typed);
}

function priced({ facts, month }: Situation, form: FilledForm, codes: Codes): DraftComparison {
  const comparison = compareWith(form, codes);
  const on = facts.asOf > month.deadline ? facts.asOf : addDays(month.deadline, DAYS_TO_NOTICE);
  const debt = { dueOn: month.deadline, parameters: facts.parameters } as const;
  const costIf = (discovery: 'voluntary' | 'audit') => withSurcharges(comparison.unpaid, debt, on, discovery);
  return {
    ...comparison,
    cost: comparison.unpaid > 0 ? { on, voluntary: costIf('voluntary'), audit: costIf('audit') } : null,
  };
}

/** By what the documents add up to, so that the same registers from another source give the same. */
const registersMark = ({ sales, purchases }: Month): string =>
  digest(
    JSON.stringify(
      [sales, purchases].map((book) =>
        book?.batches
          .map(({ type, category, count, net, exempt, vat, commonUseVat }) =>
            [type, category, count, net, exempt, vat, commonUseVat].join(),
          )
          .sort(),
      ),
    ),
  );

function documentsReceivedAfter({ books }: Month, { filedOn }: FiledReturn): number {
  const last = filedOn ? packDate(filedOn) : Number.POSITIVE_INFINITY;
  return sum(
    [...books.sales.sheets, ...books.purchases.sheets],
    ({ documents }) => documents.receivedOn.filter((day) => day > last).length,
  );
}

/** The F29 of a period from the records, as if none had been filed for it. Pure. */
export function draft(
  records: TaxpayerRecords,
  period: Period,
  asOf: CalendarDate,
  parameters: Parameters,
  { typed = {}, explanations = new Map() }: { typed?: Typed; explanations?: Explanations } = {},
): Drafted {
  const parts = records.parts.filter(
    (part) => !('period' in part) || part.period < period || (part.period === period && part.kind !== 'filing'),
  );
  const facts = gatherFacts({ ...records, parts }, asOf, parameters);
  const situation = situationOf(facts, examine(TAX_MODULES, facts, explanations), period, typed);
  const { month } = situation;
  const form = fillForm(period, figuresOf(situation), typed);
  const filings = currentParts(records.parts).filter((part) => part.kind === 'filing' && part.period === period);
  const filed = collectFilings(filings, asOf).returns.at(-1);
  const remarks = remarksOf(situation, form).filter(({ key }) => !(filed && key === 'overdue'));
  const evidenceOf = (key: string) =>
    remarks.find((remark) => remark.key === key)?.evidence ?? form.figures.get(Number(key))?.evidence?.() ?? listed([]);
  const compare = (codes: Codes) => priced(situation, form, codes);
  const againstFiled = (one: FiledReturn): Draft['filed'] => ({
    ...compare(one.codes),
    ...(one.doubt && { matches: null, differences: [], unpaid: 0, carriedInExcess: 0, cost: null }),
    folio: one.folio,
    filedOn: one.filedOn,
    codes: one.codes,
    doubt: one.doubt,
    laterDocuments: documentsReceivedAfter(month, one),
    earlier: null,
  });
  return {
    draft: {
      rut: records.rut,
      period,
      asOf,
      dueOn: month.deadline,
      codes: form.codes,
      unknown: form.unknown,
      complete: form.complete,
      toPay: valueIn(form, f29.toPay),
      carriedForward: valueIn(form, f29.carriedOut),
      sections: sectionsOf(form, (code) => evidenceOf(String(code)).count),
      missing: missingRecords(situation, form),
      remarks: remarks.map(({ evidence, ...remark }) => ({ ...remark, evidenceCount: evidence?.count ?? 0 })),
      registers: registersMark(month),
      filed: filed ? againstFiled(filed) : null,
      proposal: null,
    },
    evidenceOf,
    compare,
  };
}
