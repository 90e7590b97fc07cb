import type { Charges, Debt } from '../../../../../lib/contracts/assessment.ts';
import type { PlannedReturn } from '../../../../../lib/contracts/corrections.ts';
import { isOpen } from '../../../../../lib/domain/open-finding.ts';
import type { Period } from '../../../../../lib/domain/period.ts';
import type { Examination } from '../../../engine/examine.ts';
import { type Codes, type Line, type Terms, valueIn } from '../../../engine/form.ts';
import { addCharges } from '../../../engine/surcharges.ts';
import type { Facts } from '../../../facts/facts.ts';
import type { FiledReturn } from '../../../facts/filings.ts';
import type { Month } from '../../../facts/month.ts';
import { isReconciled } from '../../../facts/month.ts';
import { LEAST_TOLERANCE } from '../../../facts/registered.ts';
import { emptyReturn } from '../../../records/returns/codes.ts';
import { above } from '../../../rounding.ts';
import { fillMonth } from '../draft/draft.ts';
import { type Situation, situationOf, type Taxes } from '../draft/situation.ts';
import { BOXES, f29, LINES, lineOf, sums } from '../lines.ts';
import { correctedForm } from './corrected-form.ts';

const CARRIED = LINES.flatMap((line) => (line.carriedFrom ? [line, lineOf(line.carriedFrom) ?? line] : []));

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
    charges.total === 0 && growth(f29.toPay) === 0 && 'No tiene impuesto ni multa: solo cambia el remanente.',
    growth(sums.debit) > 0 &&
      valueIn(declared, f29.ppmBase) > 0 &&
      'Si las ventas omitidas tampoco están en la base del PPM (código 563), agrégalas: ese PPM no está en este plan.',
    growth(f29.ilaCarriedOut) < 0 &&
      'Baja el remanente de ILA (código 507): revisa el código 508 de los meses siguientes, que este plan no cambia.',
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

/** A missing month's draft. A value typed over a computed one is passed over, as it could leave a finding standing. */
function originalForm(untold: Situation, typed: Codes = {}) {
  const { figures } = fillMonth(untold);
  const answers = Object.entries(typed).filter(([code]) => {
    const figure = figures.get(Number(code));
    return !figure || figure.asked || figure.value === null;
  });
  return fillMonth({
    ...untold,
    typed: Object.fromEntries(answers.map(([code, value]) => [code, { value, by: null, at: null }])),
  });
}

/** The returns to file so that nothing determined remains, each given the earlier ones as corrected. */
export function plannedReturns(
  taxes: Taxes,
  known: Facts,
  examination: Examination,
  debts: readonly Debt[],
  typed?: TypedByPeriod,
): PlannedReturn[] {
  let facts = known;

  return known.months.flatMap((month): PlannedReturn[] => {
    const { period, declared, prescribed, prescribesOn } = month;
    const isExcused = examination.raised.some(
      (each) => each.period === period && each.rule === 'f29-missing' && each.explained,
    );
    if (prescribed || !(declared || (month.f29 === 'missing' && !isExcused))) return [];
    const findings = examination.raised.filter(
      (finding) =>
        finding.period === period &&
        finding.class === 'determined' &&
        isOpen(finding) &&
        (finding.correction || finding.amends.length > 0),
    );
    const charges = addCharges(
      debts
        .filter((debt) => debt.period === period && debt.tax !== 'giro' && !debt.prescribed)
        .map((debt) => debt.charges),
    );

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
    const paysMore = valueIn({ codes }, f29.toPay) - (declared ? valueIn(declared, f29.toPay) : 0);
    return [
      {
        period,
        kind: declared ? 'correction' : 'original',
        codes,
        changes,
        charges,
        addedTax: above(paysMore - charges.tax, LEAST_TOLERANCE),
        unknown: draft?.unknown ?? [],
        complete: draft?.complete ?? true,
        notOnline: declared && whyNotOnline(declared, codes),
        notes: declared
          ? correctionNotes(declared, codes, charges)
          : draft?.complete
            ? []
            : ['El borrador de este mes está incompleto: complétalo antes de presentarlo.'],
        findingIds: findings.map(({ id }) => id),
        prescribesOn,
      },
    ];
  });
}
