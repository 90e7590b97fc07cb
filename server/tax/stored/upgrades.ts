import type { Assessment, BlindSpot, Charges, Debt, Exposure } from '../../../lib/contracts/assessment.ts';
import type { Finding } from '../../../lib/contracts/finding.ts';
import type { ObligationStatus } from '../../../lib/contracts/obligations.ts';
import { AREA_TITLES, type Area } from '../../../lib/domain/finding-labels.ts';
import type { Obligation } from '../../../lib/domain/obligations.ts';
import { isOpen } from '../../../lib/domain/open-finding.ts';
import { formatCount } from '../../../lib/domain/pesos.ts';
import type { Tax } from '../../../lib/domain/taxes.ts';
import { prescriptionDate } from '../engine/period.ts';
import { addCharges, chargesOf, subtractCharges } from '../engine/surcharges.ts';

// One step for each release, which adds what the next one has and changes no figure. A stored value is told by its
// shape, since a run kept as a patch may be of a later release than the body that it patches.

/** Until 2.0.0 these stood in the exposure, for IVA alone. `other` is the rest of the determined total. */
type IvaAlone = Exposure & Record<'determined' | 'contingent' | 'audit', Charges> & { other: number };

/** Rules 2026.12.1 counted these findings in `other`, whole and with no surcharges. */
const TAX_OF_RULE: Record<string, Tax> = {
  'retained-vat-unpaid': 'retained-iva',
  'ppm-shortfall': 'ppm',
  'f29-late': 'late-filing',
};

const NEVER_CHECKED: BlindSpot[] = [
  { topic: 'withholdings', text: 'las retenciones de honorarios y sueldos' },
  { topic: 'receipts', text: 'el ILA, el IVA anticipado y las boletas sin resumen de ventas' },
  { topic: 'credits', text: 'los créditos por importaciones y diésel, y los especiales' },
  { topic: 'payments', text: 'los pagos y los giros' },
];

const OBLIGATION_OF_AREA: Partial<Record<Area, Obligation>> = {
  declaraciones: 'returns',
  'ppm-y-retenciones': 'other-taxes',
};

function withEveryTax(exposure: Exposure, counted: Finding[]): Exposure {
  const { determined, contingent, audit, other } = exposure as IvaAlone;
  const others = Object.entries(TAX_OF_RULE).map(([rule, tax]) => ({
    tax,
    determined: addCharges(counted.filter((each) => each.rule === rule).map(({ amount }) => chargesOf(amount))),
    contingent: chargesOf(0),
  }));
  const withOther = (iva: Charges) => addCharges([iva, chargesOf(other)]);
  return {
    ...exposure,
    overall: { determined: withOther(determined), contingent, audit: withOther(audit) },
    byTax: [{ tax: 'iva' as const, determined, contingent }, ...others].filter(
      (each) => each.determined.total + each.contingent.total > 0,
    ),
  };
}

function debtsBehind(replay: Assessment['replay'], counted: Finding[]): Debt[] {
  return replay.determined.flatMap(({ period, f29, deadline, prescribed, figures }, index) => {
    const dated = { period, dueOn: deadline, prescribed, prescribesOn: prescriptionDate(deadline, f29 === 'missing') };
    const charges = figures?.charges ?? chargesOf(0);
    const added = subtractCharges(replay.contingent[index]?.figures?.charges ?? charges, charges);
    const debts: Debt[] = [
      { ...dated, tax: 'iva', class: 'determined', charges },
      { ...dated, tax: 'iva', class: 'contingent', charges: added },
      ...counted.flatMap((finding): Debt[] => {
        const tax = finding.period === period && TAX_OF_RULE[finding.rule];
        return tax ? [{ ...dated, tax, class: 'determined', charges: chargesOf(finding.amount) }] : [];
      }),
    ];
    return debts.filter((debt) => debt.charges.total !== 0);
  });
}

/** Rules that did not cover an obligation whole can flag it, and never clear it. */
function neverCleared(obligation: Obligation, open: Finding[], date: string): ObligationStatus {
  const flagged = open.length > 0;
  const summary = flagged ? `${formatCount(open.length, 'hallazgo')}.` : 'Esta evaluación no lo revisaba completo.';
  const state = flagged ? 'flagged' : 'not-checked';
  return { obligation, state, summary, through: null, date, toCheck: 'Evalúa de nuevo.' };
}

/** From release 1.0.0, whose rules were 2026.12.1. */
function withDebts(old: Assessment): Assessment {
  const { findings, unreviewed, asOf } = old;
  const determined = findings.filter((finding) => finding.class === 'determined' && !finding.prescribed);
  const counted = determined.filter(isOpen);
  const open = findings.filter((finding) => finding.class !== 'signal' && isOpen(finding));
  const openOf = (obligation: Obligation) =>
    open.filter(({ area }) => (OBLIGATION_OF_AREA[area] ?? 'iva') === obligation);
  return {
    ...old,
    coverage: old.coverage.map((month) => ({ ...month, fees: false, payroll: false })),
    exposure: withEveryTax(old.exposure, counted),
    unreviewed: unreviewed && { ...unreviewed, exposure: withEveryTax(unreviewed.exposure, determined) },
    debts: debtsBehind(old.replay, counted),
    payments: [],
    corrections: {
      returns: [],
      otherSteps: counted.map(({ id, title, period, amount, nextStep }) => ({
        findingId: id,
        title,
        period,
        amount,
        text: nextStep,
      })),
    },
    unchecked: [],
    blindSpots: NEVER_CHECKED,
    obligations: (['returns', 'iva', 'other-taxes', 'withholdings', 'payments', 'notices'] as const).map((obligation) =>
      neverCleared(obligation, openOf(obligation), asOf),
    ),
    returns: null,
    caveats: [...old.caveats, 'Esta evaluación es de una versión anterior, que revisaba menos: evalúa de nuevo.'],
  };
}

function withoutIvaAlone(exposure: Exposure): Exposure {
  const {
    determined: _determined,
    contingent: _contingent,
    audit: _audit,
    other: _other,
    ...rest
  } = exposure as IvaAlone;
  return rest;
}

/** From rules 2026.12.2. What 2.0.0 adds to an assessment gets its "not checked" value here. */
function toSecondMajor(old: Assessment): Assessment {
  const { exposure, unreviewed } = old;
  return {
    ...old,
    exposure: withoutIvaAlone(exposure),
    obligations: [...old.obligations, neverCleared('income', [], old.asOf)],
    areas: [
      ...old.areas,
      {
        area: 'renta',
        title: AREA_TITLES.renta,
        outcome: 'missing-data',
        amount: 0,
        contingentAmount: 0,
        findingCount: 0,
      },
    ],
    corrections: {
      ...old.corrections,
      returns: old.corrections.returns.map((each) => ({ ...each, addedSurcharges: 0, refund: 0 })),
    },
    unchecked: old.unchecked.map((each) => ({ ...each, form: 'F29' })),
    unreviewed: unreviewed && { ...unreviewed, exposure: withoutIvaAlone(unreviewed.exposure) },
  };
}

/** An assessment of any release, in today's shape. */
export function upgradeAssessment(stored: Assessment): Assessment {
  if (!('other' in stored.exposure)) return stored;
  const { notices: caveats, ...rest } = stored as Assessment & { notices: string[] };
  const old = { ...rest, caveats };
  return toSecondMajor(old.debts ? old : withDebts(old));
}
