import type { Charges, Debt } from '../../../../../lib/contracts/assessment.ts';
import type { PlannedReturn } from '../../../../../lib/contracts/corrections.ts';
import type { CalendarDate } from '../../../../../lib/domain/calendar-date.ts';
import { isOpen } from '../../../../../lib/domain/open-finding.ts';
import type { Period } from '../../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import type { FilledForm } from '../../../engine/draft.ts';
import type { Examination } from '../../../engine/examine.ts';
import { type Codes, type Line, type Terms, valueIn } from '../../../engine/form.ts';
import { addCharges, withSurcharges } from '../../../engine/surcharges.ts';
import type { Facts } from '../../../facts/facts.ts';
import type { FiledReturn } from '../../../facts/filings.ts';
import type { Month } from '../../../facts/month.ts';
import { isReconciled } from '../../../facts/month.ts';
import { LEAST_TOLERANCE } from '../../../facts/registered.ts';
import { emptyReturn } from '../../../records/returns/codes.ts';
import { above, sum } from '../../../rounding.ts';
import { fillMonth } from '../draft/draft.ts';
import { type Situation, situationOf, type Taxes } from '../draft/situation.ts';
import { BOXES, f29, LINES, lineOf, sums } from '../lines.ts';
import { correctedForm } from './corrected-form.ts';

const CLOSING = LINES.flatMap(({ carriedFrom = '' }) => lineOf(carriedFrom) ?? []);
const CARRIED = LINES.filter((line) => line.carriedFrom || CLOSING.includes(line));

const changesBetween = (declared: Codes, correct: Codes): PlannedReturn['changes'] =>
  BOXES.filter(({ code }) => (declared[code] ?? 0) !== (correct[code] ?? 0)).map(({ code, label, unit }) => ({
    code: String(code),
    label,
    unit,
    declared: declared[code] ?? 0,
    correct: correct[code] ?? 0,
  }));

/** SII FAQ 001.130.4066. */
function whyNotOnline(declared: FiledReturn, codes: Codes): string | null {
  const raised = CARRIED.find((line) => valueIn({ codes }, line) > valueIn(declared, line));
  if (raised) return `Aumenta un remanente (código ${raised.code}), y eso se pide con una petición administrativa.`;
  return valueIn({ codes }, f29.toPay) < valueIn(declared, f29.toPay)
    ? 'Rebaja el monto ya pagado (código 91), y eso se pide con una petición administrativa.'
    : null;
}

function correctionNotes(declared: FiledReturn, codes: Codes, charges: Charges): string[] {
  const growth = (what: Line | Terms) => valueIn({ codes }, what) - valueIn(declared, what);
  return [
    charges.total === 0 &&
      growth(f29.toPay) === 0 &&
      growth(sums.debit) >= 0 &&
      'No tiene impuesto ni multa: solo cambia el remanente.',
    growth(f29.ppmBase) > 0 && 'Suma las ventas omitidas a la base del PPM (código 563).',
    valueIn(declared, f29.postponed) > 0 &&
      growth(f29.vatDue) > 0 &&
      'El IVA ya postergado conserva su fecha; la diferencia no se puede postergar.',
  ].flatMap((note) => note || []);
}

function withReturn(facts: Facts, month: Month, codes: Codes): Facts {
  const origin = { id: 'plan', name: 'Plan de regularización', channel: 'file', obtainedOn: null } as const;
  const filed: FiledReturn = { ...emptyReturn(), origin, ...month.declared, period: month.period, codes };
  const months = facts.months.map(
    (each): Month =>
      each === month ? { ...month, f29: 'filed', declared: filed, returns: [...month.returns, filed] } : each,
  );
  return { ...facts, months };
}

export type TypedByPeriod = ReadonlyMap<Period, Codes>;

/** A missing month's draft. A value typed over one that the assessment checks is passed over, as it could leave a finding standing. */
function originalForm(untold: Situation, typed: Codes = {}): FilledForm {
  const form = fillMonth(untold);
  const answers = Object.entries(typed).flatMap(([code, value]) => {
    const figure = form.figures.get(Number(code));
    const isAnswer = (figure?.value ?? value) === value || (figure?.asked && Number(code) === f29.ppmBase.code);
    return isAnswer ? [[code, { value, by: null, at: null }]] : [];
  });
  return answers.length > 0 ? fillMonth({ ...untold, typed: Object.fromEntries(answers) }) : form;
}

/** Código Tributario art. 36 bis. */
const ALREADY_BILLED = 'El SII ya giró parte de este impuesto, así que el resto se regulariza con él.';

const alreadyCollected = (pesos: number): string =>
  `El F22 de ese año ya cobra ${formatPesos(pesos)} de este PPM, así que aquí solo cuentan sus recargos. Pide al SII que gire solo esos; si lo pagas con este F29, descuéntalo rectificando el F22.`;

/** The returns to file so that nothing determined remains, each given the earlier ones as corrected. */
export function plannedReturns(
  taxes: Taxes,
  known: Facts,
  examination: Examination,
  debts: readonly Debt[],
  paidOn: CalendarDate,
  typed?: TypedByPeriod,
): PlannedReturn[] {
  // A prescribed month is left alone, but the credit that it carried on is not.
  const determined = examination.raised.filter((finding) => finding.class === 'determined' && !finding.explained);
  let facts = known;
  /** Debts that a return paid out of a balance, which makes a later one pay them again in cash. */
  let setOff = 0;

  return known.months.flatMap((month): PlannedReturn[] => {
    const { period, declared, prescribed, prescribesOn } = month;
    const isUnfiled = determined.some((finding) => finding.period === period && finding.rule === 'f29-missing');
    const follows = determined.some((finding) => finding.period && finding.period <= period);
    if (prescribed || !(declared ? follows : isUnfiled)) return [];
    const findings = determined.filter(
      (finding) => finding.period === period && isOpen(finding) && (finding.correction || finding.amends.length > 0),
    );
    const own = debts.filter((debt) => debt.period === period && debt.tax !== 'giro' && !debt.prescribed);
    const charges = addCharges(own.map((debt) => debt.charges));
    const billed = sum(taxes.drafts, (tax) => tax.billed?.(period, known, examination) ?? 0);
    if (declared && billed > 0 && charges.tax === 0) return [];

    const draft = declared
      ? null
      : originalForm(situationOf(taxes, facts, examination, period, {}), typed?.get(period));
    const codes = declared
      ? correctedForm({ month, declared, findings, examination, known, corrected: facts }, (form) => {
          for (const tax of taxes.drafts) tax.correct?.(form);
        })
      : (draft?.codes ?? {});
    const changes = changesBetween(declared?.codes ?? {}, codes);
    if (declared && changes.length === 0) return [];

    if (declared || isReconciled(month)) facts = withReturn(facts, month, codes);
    const growth = (what: Line | Terms) => valueIn({ codes }, what) - (declared ? valueIn(declared, what) : 0);
    // IVA that lacks one of its terms is no measure of what the return will pay.
    const unsure = draft?.isPartial(f29.vatDue)
      ? growth(f29.vatDue) - sum(own, (debt) => (debt.tax === 'iva' ? debt.charges.tax : 0))
      : 0;
    const beyond = growth(f29.toPay) - unsure - charges.tax - billed;
    const paidBefore = Math.min(Math.max(0, beyond), setOff);
    const balancesSpent = -sum(CLOSING, (line) => (line === f29.carriedOut ? 0 : Math.min(0, growth(line))));
    setOff += Math.min(Math.max(0, -beyond), balancesSpent) - paidBefore;
    const collected = taxes.drafts.some((tax) => tax.collectsPpm?.(period, known, examination))
      ? Math.max(0, Math.min(growth(sums.anyPpm), beyond - paidBefore))
      : 0;
    const addedTax = above(beyond - paidBefore - collected, LEAST_TOLERANCE);
    const claims = determined.flatMap((finding) => (finding.period === period ? finding.debts : []));
    const ppmOwed = sum(claims, ({ tax, pesos }) => (tax === 'ppm' ? pesos : 0));
    const addedCollected = above(collected - ppmOwed, LEAST_TOLERANCE);
    const surcharged = addedTax + addedCollected;
    const notes = declared
      ? correctionNotes(declared, codes, charges)
      : draft?.complete
        ? []
        : ['El borrador de este mes está incompleto: complétalo antes de presentarlo.'];
    const terms = { dueOn: month.deadline, parameters: { tables: known.parameters.tables } };
    return [
      {
        period,
        kind: declared ? 'correction' : 'original',
        codes,
        changes,
        charges,
        addedTax,
        addedSurcharges: withSurcharges(surcharged, terms, paidOn).total - surcharged,
        ...(addedCollected > 0 && { addedCollected }),
        refund: declared ? Math.max(0, Math.min(-growth(sums.debit), -beyond)) : 0,
        unknown: draft?.unknown ?? [],
        complete: draft?.complete ?? true,
        notOnline: declared && (billed > 0 ? ALREADY_BILLED : whyNotOnline(declared, codes)),
        notes: collected > LEAST_TOLERANCE ? [...notes, alreadyCollected(collected)] : notes,
        findingIds: findings.map(({ id }) => id),
        prescribesOn,
      },
    ];
  });
}
