import type { Draft, DraftComparison } from '../../../../../lib/contracts/draft.ts';
import { addDays, type CalendarDate } from '../../../../../lib/domain/calendar-date.ts';
import type { Period } from '../../../../../lib/domain/period.ts';
import { type Drafted, type FilledForm, fillForm, layOut, type Typed } from '../../../engine/draft.ts';
import { type Explanations, examine } from '../../../engine/examine.ts';
import { type Codes, valueIn } from '../../../engine/form.ts';
import { digest } from '../../../engine/hashing.ts';
import { withSurcharges } from '../../../engine/surcharges.ts';
import { gatherFacts } from '../../../facts/facts.ts';
import { collectFilings, type FiledReturn } from '../../../facts/filings.ts';
import type { Month } from '../../../facts/month.ts';
import type { Parameters } from '../../../parameters/parameters.ts';
import { currentParts } from '../../../records/current-parts.ts';
import { packDate } from '../../../records/rcv/documents.ts';
import type { TaxpayerRecords } from '../../../records/taxpayer-records.ts';
import { sum } from '../../../rounding.ts';
import { f29, lineOf } from '../lines.ts';
import { compareWith } from './compare.ts';
import { figuresOf } from './figures.ts';
import { askWhereWrong, recordOf } from './proof.ts';
import { missingRecords, remarksOf } from './remarks.ts';
import { blankF29, type Situation, situationOf, type Taxes } from './situation.ts';

/** A slip made on the deadline is priced as if it were mended this much later. */
const DAYS_TO_NOTICE = 30;

export interface DraftOptions {
  typed?: Typed;
  explanations?: Explanations;
  /** The codes of the month before, as reviewed and ticked as filed. */
  ticked?: Codes | undefined;
}

/** With no `proposal` and no `filed.earlier`, which only a server keeps. */
export type DraftedF29 = Drafted<Draft> & { compare(codes: Codes): DraftComparison };

/** The key under which "Sin movimiento" is kept among a month's typed values. */
export const IDLE = 'idle';

const hasDocuments = ({ books: { sales, purchases, receipts }, parts }: Month): boolean =>
  [sales, purchases, receipts].some(({ count, summary }) => count > 0 || summary?.rows.some((row) => row.count > 0)) ||
  parts.some((part) => part.kind === 'payroll' || (part.kind === 'fees' && part.receipts.length > 0)) ||
  parts.some((part) => 'unreadableRows' in part && part.unreadableRows > 0);

/** "Sin movimiento" holds only while the month has no documents. */
export function fillMonth(situation: Situation): FilledForm {
  const { [IDLE]: idle, ...typed } = situation.typed;
  const figures = figuresOf(situation);
  askWhereWrong(figures, situation);
  if (idle && !hasDocuments(situation.month))
    for (const [code, { value, asked }] of figures)
      if ((value === null || asked) && !lineOf(code)?.carriedFrom)
        figures.set(code, { value: 0, how: 'Mes sin movimiento.' });
  return fillForm(blankF29(situation.month.period), figures, typed);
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
export function draftF29(
  taxes: Taxes,
  records: TaxpayerRecords,
  period: Period,
  asOf: CalendarDate,
  parameters: Parameters,
  { typed = {}, explanations = new Map(), ticked }: DraftOptions = {},
): DraftedF29 {
  const parts = records.parts.filter(
    (part) => !('period' in part) || part.period < period || (part.period === period && part.kind !== 'filing'),
  );
  const facts = gatherFacts({ ...records, parts }, asOf, parameters);
  const situation = {
    ...situationOf(taxes, facts, examine(taxes.modules, facts, explanations), period, typed),
    ticked,
  };
  const { month } = situation;
  const form = fillMonth(situation);
  const filings = currentParts(records.parts).filter((part) => part.kind === 'filing' && part.period === period);
  const filed = collectFilings(filings, asOf).returns.at(-1);
  const remarks = remarksOf(situation, form).filter(({ key }) => !(filed && key === 'overdue'));
  const compare = (codes: Codes) => priced(situation, form, codes);
  const againstFiled = (one: FiledReturn): Draft['filed'] => ({
    ...compare(one.codes),
    ...(one.doubt && { matches: null, differences: [], assumed: [], unpaid: 0, carriedInExcess: 0, cost: null }),
    folio: one.folio,
    filedOn: one.filedOn,
    codes: one.codes,
    doubt: one.doubt,
    laterDocuments: documentsReceivedAfter(month, one),
    earlier: null,
  });
  const drafted = layOut(form, remarks, {
    rut: records.rut,
    period,
    asOf,
    dueOn: month.deadline,
    toPay: valueIn(form, f29.toPay),
    carriedForward: valueIn(form, f29.carriedOut),
    missing: missingRecords(situation, form),
    record: recordOf(situation),
    idle: { possible: !hasDocuments(month), said: typed[IDLE] ? { by: typed[IDLE].by, at: typed[IDLE].at } : null },
    registers: registersMark(month),
    filed: filed ? againstFiled(filed) : null,
    proposal: null,
  });
  return { ...drafted, compare };
}
