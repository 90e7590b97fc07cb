import type { RuleCatalogue } from '../../../lib/contracts/finding.ts';
import { f29Late } from '../taxes/filing/rules/f29-late.ts';
import { f29Missing } from '../taxes/filing/rules/f29-missing.ts';
import { siiAnnotation } from '../taxes/filing/rules/sii-annotation.ts';
import { summonsThreshold } from '../taxes/filing/rules/summons-threshold.ts';
import { benford } from '../taxes/iva/rules/benford.ts';
import { carryForwardOverstated } from '../taxes/iva/rules/carry-forward-overstated.ts';
import { circularTrade } from '../taxes/iva/rules/circular-trade.ts';
import { commonUseCredit } from '../taxes/iva/rules/common-use-credit.ts';
import { creditNotePattern } from '../taxes/iva/rules/credit-note-pattern.ts';
import { creditOverdeclared } from '../taxes/iva/rules/credit-overdeclared.ts';
import { creditUnclaimed } from '../taxes/iva/rules/credit-unclaimed.ts';
import { debitOverdeclared } from '../taxes/iva/rules/debit-overdeclared.ts';
import { debitUnderdeclared } from '../taxes/iva/rules/debit-underdeclared.ts';
import { duplicateDocument } from '../taxes/iva/rules/duplicate-document.ts';
import { f29Arithmetic } from '../taxes/iva/rules/f29-arithmetic.ts';
import { flatVatRatio } from '../taxes/iva/rules/flat-vat-ratio.ts';
import { folioGaps } from '../taxes/iva/rules/folio-gaps.ts';
import { lateCreditNote } from '../taxes/iva/rules/late-credit-note.ts';
import { pendingInvoiceExpiring } from '../taxes/iva/rules/pending-invoice-expiring.ts';
import { possibleDuplicate } from '../taxes/iva/rules/possible-duplicate.ts';
import { restrictedCredit } from '../taxes/iva/rules/restricted-credit.ts';
import { staleCredit } from '../taxes/iva/rules/stale-credit.ts';
import { supplierConcentration } from '../taxes/iva/rules/supplier-concentration.ts';
import { supplierNotActive } from '../taxes/iva/rules/supplier-not-active.ts';
import { supplierObserved } from '../taxes/iva/rules/supplier-observed.ts';
import { supplierShellLike } from '../taxes/iva/rules/supplier-shell-like.ts';
import { timingDifference } from '../taxes/iva/rules/timing-difference.ts';
import { vatRateMismatch } from '../taxes/iva/rules/vat-rate-mismatch.ts';
import { ppmShortfall } from '../taxes/ppm/rules/ppm-shortfall.ts';
import { retainedVatUnpaid } from '../taxes/withholding/rules/retained-vat-unpaid.ts';
import type { Rule } from './rules/rule.ts';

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
