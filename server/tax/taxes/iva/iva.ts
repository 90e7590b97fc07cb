import type { Line, Terms } from '../../engine/form.ts';
import { checked, spread } from '../../engine/unchecked.ts';
import { debitLines, declaresReceipts } from '../../facts/filings.ts';
import type { Month } from '../../facts/month.ts';
import { formatMonths, type MonthlyTax, ON_THE_F29 } from '../../facts/scopes.ts';
import { f29, sums, termsOf } from '../../forms/f29/lines.ts';
import { balanceDebts, balancesBacked } from './balances.ts';
import { replayDebts } from './replay/results.ts';
import { benford } from './rules/benford.ts';
import { bookDiffers } from './rules/book-differs.ts';
import { carryForwardOverstated } from './rules/carry-forward-overstated.ts';
import { circularTrade } from './rules/circular-trade.ts';
import { commonUseCredit } from './rules/common-use-credit.ts';
import { creditNotePattern } from './rules/credit-note-pattern.ts';
import { creditOverdeclared } from './rules/credit-overdeclared.ts';
import { creditUnclaimed } from './rules/credit-unclaimed.ts';
import { creditWithoutDocuments } from './rules/credit-without-documents.ts';
import { debitOverdeclared } from './rules/debit-overdeclared.ts';
import { debitUnderdeclared } from './rules/debit-underdeclared.ts';
import { duplicateDocument } from './rules/duplicate-document.ts';
import { exemptShareCredit } from './rules/exempt-share-credit.ts';
import { f29Arithmetic } from './rules/f29-arithmetic.ts';
import { flatVatRatio } from './rules/flat-vat-ratio.ts';
import { folioGaps } from './rules/folio-gaps.ts';
import { lateCreditNote } from './rules/late-credit-note.ts';
import { pendingInvoiceExpiring } from './rules/pending-invoice-expiring.ts';
import { possibleDuplicate } from './rules/possible-duplicate.ts';
import { refundRestitutionMissing } from './rules/refund-restitution-missing.ts';
import { restrictedCredit } from './rules/restricted-credit.ts';
import { staleCredit } from './rules/stale-credit.ts';
import { supplierConcentration } from './rules/supplier-concentration.ts';
import { supplierNotActive } from './rules/supplier-not-active.ts';
import { supplierObserved } from './rules/supplier-observed.ts';
import { supplierShellLike } from './rules/supplier-shell-like.ts';
import { timingDifference } from './rules/timing-difference.ts';
import { vatRateMismatch } from './rules/vat-rate-mismatch.ts';
import { unusedDocuments } from './unused-documents.ts';

const linesOf = (group: Terms | null): Line[] => (group ? termsOf(group).map(({ line }) => line) : []);

export const iva: MonthlyTax = {
  ...ON_THE_F29,
  obligation: 'iva',
  rules: [
    debitUnderdeclared,
    debitOverdeclared,
    timingDifference,
    creditOverdeclared,
    creditUnclaimed,
    carryForwardOverstated,
    f29Arithmetic,
    duplicateDocument,
    supplierNotActive,
    supplierObserved,
    staleCredit,
    vatRateMismatch,
    lateCreditNote,
    commonUseCredit,
    exemptShareCredit,
    refundRestitutionMissing,
    creditWithoutDocuments,
    restrictedCredit,
    possibleDuplicate,
    supplierShellLike,
    supplierConcentration,
    circularTrade,
    creditNotePattern,
    bookDiffers,
    folioGaps,
    flatVatRatio,
    benford,
    pendingInvoiceExpiring,
  ],
  setAside: unusedDocuments,
  debts: (facts, findings) => [...replayDebts(facts, findings), ...balanceDebts(facts, findings)],
  sections: [f29.totalDebits.section, f29.totalCredits.section, f29.vatDue.section],
  backing(month, facts) {
    const { sales, purchases, declared } = month;
    return [
      ...checked(f29.totalDebits, f29.totalCredits, f29.vatDue, f29.postponed, f29.carriedOut),
      ...checked(...linesOf(sales ? debitLines(sales.receiptsSeen) : null), ...linesOf(purchases && sums.credit)),
      ...balancesBacked(month, facts),
      ...spread(purchases?.importsCredit ?? 0, linesOf(sums.imports), declared),
      ...spread(purchases?.dieselTax ?? 0, linesOf(sums.diesel), declared),
    ];
  },
  blindSpots({ months, profile }) {
    const mayIssue = ({ declared }: Month) => !profile.issuesNoReceipts || (declared && declaresReceipts(declared));
    const unseen = months.filter((month) => month.sales && !month.sales.receiptsSeen && mayIssue(month));
    if (unseen.length === 0) return [];
    return [{ topic: 'receipts', text: `las boletas de ${formatMonths(unseen)}, por faltar el resumen de ventas` }];
  },
};
