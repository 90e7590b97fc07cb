import { formatDate } from '../../../../lib/domain/calendar-date.ts';
import { addMonths, formatPeriod } from '../../../../lib/domain/period.ts';
import { formatPesos } from '../../../../lib/domain/pesos.ts';
import type { Figures, FilledForm, Remark } from '../../engine/draft.ts';
import { sumTerms, type Terms, valueIn } from '../../engine/form.ts';
import { formatShare } from '../../engine/wording.ts';
import { taxedPart } from '../../facts/exempt-share.ts';
import { monthAt } from '../../facts/facts.ts';
import type { Side } from '../../forms/f29/batch.ts';
import { warning } from '../../forms/f29/draft/remarks.ts';
import type { Group, Situation, TaxDraft } from '../../forms/f29/draft/situation.ts';
import { f29Deadline } from '../../forms/f29/due.ts';
import { f29, sums } from '../../forms/f29/lines.ts';
import { above } from '../../rounding.ts';
import { carriedRemarks, fillCarried, missingForCarried } from './carried-draft.ts';
import { correctVat } from './correction.ts';
import { balanceCredit } from './credit-excess.ts';
import { creditBeyondShare, exemptCreditOf } from './exempt-credit.ts';
import { adjustmentsFor } from './replay/corrections.ts';
import { duplicateDocument } from './rules/duplicate-document.ts';
import { staleCredit } from './rules/stale-credit.ts';

/** What the two months before did not claim may still be, without a correction (DL 825 art. 24). */
function offeredCredit({ facts, examination, month, context }: Situation): Remark[] {
  const setAside = adjustmentsFor([...examination.raised, ...examination.setAside], 'contingent');
  const balances = balanceCredit(facts.months, ({ period }) => setAside(period).creditLowered);
  const previous = monthAt(facts, addMonths(month.period, -1));
  if (!context.takesCredit || !previous?.declared || !previous.purchases) return [];
  return [monthAt(facts, addMonths(month.period, -2)), previous].flatMap((earlier): Remark[] => {
    const amount = earlier?.purchases
      ? above((balances.get(earlier)?.unclaimed ?? 0) - creditBeyondShare(earlier, facts), earlier.purchases.tolerance)
      : 0;
    if (!earlier || amount === 0) return [];
    const last =
      earlier === previous
        ? 'Se puede usar en este F29 o en el siguiente'
        : 'Este F29 es el último en que se puede usar';
    const message = `El registro de compras de ese mes da ${formatPesos(amount)} más de lo que se usó. ${last}: si esas compras son del giro, súmalo al código ${f29.invoicesReceived.code}.`;
    return [
      {
        key: `unclaimed:${earlier.period}`,
        kind: 'offered',
        title: `Crédito de ${formatPeriod(earlier.period)} sin usar`,
        amount,
        message,
      },
    ];
  });
}

function postponement({ facts, month }: Situation, form: FilledForm): Remark[] {
  const postponed = valueIn(form, f29.postponed);
  const due = Math.max(0, valueIn(form, f29.totalDebits) - valueIn(form, f29.totalCredits));
  if (postponed === 0) return [];
  const payOn = f29Deadline(addMonths(month.period, 2), facts.profile.day20, facts.parameters);
  const message =
    postponed === due
      ? `No está en el total: se paga aparte, hasta el ${formatDate(payOn)}. Solo vale si se declara dentro del plazo.`
      : `Se posterga todo el IVA del mes o nada, y ese IVA es ${formatPesos(due)}. Corrige el código ${f29.postponed.code}.`;
  return [{ ...warning('postponed', 'IVA postergado', message), amount: postponed }];
}

const INVOICE_LINES = [f29.invoicesReceived, f29.fixedAssets, f29.realEstateBought, f29.supermarkets];

/** Nobody sorted the purchases by the sales that they serve, and most sales are exempt: only the taxpayer knows its credit. */
function askForCredit(figures: Figures, { facts, month, context }: Situation): void {
  const { code } = INVOICE_LINES.find((line) => figures.get(line.code)?.value) ?? f29.invoicesReceived;
  const whole = figures.get(code);
  const doubt = exemptCreditOf(month, facts);
  if (!whole?.value || !context.takesCredit || doubt?.class !== 'contingent') return;
  const { share } = doubt;
  // The other lines of the credit stay whole, so this one bears their part as well.
  const credit = Math.max(
    0,
    sumTerms(sums.credit, (term) => figures.get(term)?.value ?? 0),
  );
  const apportioned = whole.value - credit + taxedPart(credit, share);
  figures.set(code, {
    ...whole,
    value: null,
    asked: true,
    how: `El ${formatShare(share.exemptSales, share.ownSales)} de sus ventas es exento, y sus compras no están clasificadas. Solo da crédito el IVA de lo que sirve a las ventas afectas.${apportioned < 0 ? ' Ajusta también las demás líneas del crédito.' : ''}`,
    offers: [
      ...(apportioned >= 0 ? [{ label: 'En proporción a las ventas afectas', value: apportioned }] : []),
      { label: 'Todo sirve a las ventas afectas', value: whole.value },
    ],
  });
}

const inBook = (side: Side, lines: Terms): Group => ({ lines, toleranceIn: (month) => month[side]?.tolerance ?? null });

export const ivaDraft: TaxDraft = {
  leavesOut: [duplicateDocument.id, staleCredit.id],
  groups: [
    inBook('sales', sums.debit),
    inBook('purchases', sums.credit),
    inBook('sales', { adds: [f29.exemptSales.code, f29.otherExemptSales.code, f29.exports.code] }),
  ],
  fill(figures, situation) {
    fillCarried(figures, situation);
    askForCredit(figures, situation);
  },
  remarks: (situation, form) => [
    ...postponement(situation, form),
    ...carriedRemarks(situation),
    ...offeredCredit(situation),
  ],
  missing: missingForCarried,
  correct: correctVat,
};
