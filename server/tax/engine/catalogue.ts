import type { RuleCatalogue } from '../../../lib/contracts/finding.ts';
import type { Rule } from './checking/rule.ts';
import { benford } from './rules/benford.ts';
import { carryForwardOverstated } from './rules/carry-forward-overstated.ts';
import { circularTrade } from './rules/circular-trade.ts';
import { commonUseCredit } from './rules/common-use-credit.ts';
import { creditNotePattern } from './rules/credit-note-pattern.ts';
import { creditOverdeclared } from './rules/credit-overdeclared.ts';
import { creditUnclaimed } from './rules/credit-unclaimed.ts';
import { debitOverdeclared } from './rules/debit-overdeclared.ts';
import { debitUnderdeclared } from './rules/debit-underdeclared.ts';
import { duplicateDocument } from './rules/duplicate-document.ts';
import { f29Arithmetic } from './rules/f29-arithmetic.ts';
import { f29Late } from './rules/f29-late.ts';
import { f29Missing } from './rules/f29-missing.ts';
import { flatVatRatio } from './rules/flat-vat-ratio.ts';
import { folioGaps } from './rules/folio-gaps.ts';
import { lateCreditNote } from './rules/late-credit-note.ts';
import { pendingInvoiceExpiring } from './rules/pending-invoice-expiring.ts';
import { possibleDuplicate } from './rules/possible-duplicate.ts';
import { ppmShortfall } from './rules/ppm-shortfall.ts';
import { restrictedCredit } from './rules/restricted-credit.ts';
import { retainedVatUnpaid } from './rules/retained-vat-unpaid.ts';
import { siiAnnotation } from './rules/sii-annotation.ts';
import { staleCredit } from './rules/stale-credit.ts';
import { summonsThreshold } from './rules/summons-threshold.ts';
import { supplierConcentration } from './rules/supplier-concentration.ts';
import { supplierNotActive } from './rules/supplier-not-active.ts';
import { supplierObserved } from './rules/supplier-observed.ts';
import { supplierShellLike } from './rules/supplier-shell-like.ts';
import { timingDifference } from './rules/timing-difference.ts';
import { vatRateMismatch } from './rules/vat-rate-mismatch.ts';

/** Raise it whenever the same records could give another result. Stored assessments keep the one that made them. */
export const RULES_VERSION = '2026.12.1';

export const RULES: readonly Rule[] = [
  f29Missing,
  f29Late,
  debitUnderdeclared,
  debitOverdeclared,
  timingDifference,
  creditOverdeclared,
  creditUnclaimed,
  carryForwardOverstated,
  f29Arithmetic,
  duplicateDocument,
  retainedVatUnpaid,
  ppmShortfall,
  supplierNotActive,
  supplierObserved,
  staleCredit,
  vatRateMismatch,
  lateCreditNote,
  commonUseCredit,
  restrictedCredit,
  possibleDuplicate,
  supplierShellLike,
  supplierConcentration,
  circularTrade,
  creditNotePattern,
  folioGaps,
  flatVatRatio,
  benford,
  pendingInvoiceExpiring,
  siiAnnotation,
  summonsThreshold,
];

export const ruleCatalogue = (): RuleCatalogue => ({
  rulesVersion: RULES_VERSION,
  risks: RULES.map((rule) => {
    const { id, title, area, description, basis, innocentCauses, nextStep } = rule;
    return { id, title, class: rule.class, area, description, basis, innocentCauses, nextStep };
  }),
});
