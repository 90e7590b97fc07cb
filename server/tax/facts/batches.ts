import {
  type Batch,
  CATEGORIES,
  type Category,
  emptyBatch,
  isDispatchNote,
  isSettlement,
  ROLES,
  type Role,
  type Side,
} from '../forms/f29/batch.ts';
import type { FormContext, Source } from '../forms/f29/measures.ts';
import { type Documents, PurchaseUse, SaleCategory } from '../records/rcv/documents.ts';

function saleCategoryAt({ saleCategory }: Documents, row: number): Category {
  if (saleCategory[row] === SaleCategory.FixedAsset) return 'fixed-asset';
  return saleCategory[row] === SaleCategory.RealEstate ? 'real-estate' : 'business';
}

export function purchaseCategoryAt({ purchaseUse, fixedAssetVat }: Documents, row: number): Category {
  const use = purchaseUse[row];
  if (use === PurchaseUse.RealEstate) return 'real-estate';
  if (use === PurchaseUse.FixedAsset || fixedAssetVat[row] !== 0) return 'fixed-asset';
  return use === PurchaseUse.Supermarket ? 'supermarket' : 'business';
}

function saleRoleAt(documents: Documents, row: number, taxpayerBody: number): Role {
  const forOthers = documents.thirdPartyVat[row] !== 0;
  if (isSettlement(documents.type[row] ?? 0)) {
    const issuer = documents.settlementIssuer[row];
    return (issuer ? issuer === taxpayerBody : forOthers) ? 'issued-settlement' : 'plain';
  }
  if (forOthers) return 'third-party';
  if (documents.lateVat[row] !== 0) return 'late';
  const retained = documents.retainedVat[row] ?? 0;
  return retained > 0 && retained >= (documents.vat[row] ?? 0) ? 'retained' : 'plain';
}

const purchaseRoleAt = ({ vat, commonUseVat, net }: Documents, row: number): Role =>
  vat[row] === 0 && commonUseVat[row] === 0 && net[row] !== 0 ? 'no-credit' : 'plain';

function addRow(batch: Batch, documents: Documents, row: number): void {
  const vat = documents.vat[row] ?? 0;
  const fixedAssetVat = documents.fixedAssetVat[row] ?? 0;
  batch.count++;
  batch.exempt += documents.exempt[row] ?? 0;
  batch.net += documents.net[row] ?? 0;
  batch.vat += vat;
  batch.commonUseVat += documents.commonUseVat[row] ?? 0;
  batch.nonRecoverableVat += documents.nonRecoverableVat[row] ?? 0;
  batch.retainedVat += documents.retainedVat[row] ?? 0;
  batch.partlyRetainedVat += documents.partlyRetainedVat[row] ?? 0;
  batch.thirdPartyVat += documents.thirdPartyVat[row] ?? 0;
  batch.otherTaxes += documents.otherTaxes[row] ?? 0;
  if (fixedAssetVat > 0) batch.mixedInVat += Math.max(0, vat - fixedAssetVat);
  if (batch.role !== 'issued-settlement') return;
  batch.commissionNet += documents.commissionNet[row] ?? 0;
  batch.commissionExempt += documents.commissionExempt[row] ?? 0;
  batch.commissionVat += documents.commissionVat[row] ?? 0;
}

/** Adds each row to the batch that `batchFor` gives it, or to none. */
export function sortIntoBatches(
  documents: Documents,
  side: Side,
  taxpayerBody: number,
  batchFor: (row: number, type: number, category: Category, role: Role) => Batch | undefined,
): void {
  const { taxes } = documents;
  let tax = 0;
  for (let row = 0; row < documents.count; row++) {
    const type = documents.type[row] ?? 0;
    const category = side === 'sales' ? saleCategoryAt(documents, row) : purchaseCategoryAt(documents, row);
    const role = side === 'sales' ? saleRoleAt(documents, row, taxpayerBody) : purchaseRoleAt(documents, row);
    const batch = isDispatchNote(type) ? undefined : batchFor(row, type, category, role);
    if (batch) addRow(batch, documents, row);
    for (; tax < taxes.row.length && taxes.row[tax] === row; tax++) {
      const code = taxes.code[tax] ?? 0;
      batch?.taxes.set(code, (batch.taxes.get(code) ?? 0) + (taxes.amount[tax] ?? 0));
    }
  }
}

/** A book's batches, in an order that its rows' order does not change. */
export function batchesOf(
  registers: readonly Documents[],
  side: Side,
  taxpayerBody: number,
  isLeftOut?: (documents: Documents, row: number) => boolean,
): Batch[] {
  const batches = new Map<number, Batch>();
  let last = emptyBatch(-1);
  for (const documents of registers)
    sortIntoBatches(documents, side, taxpayerBody, (row, type, category, role) => {
      if (isLeftOut?.(documents, row)) return undefined;
      if (type === last.type && category === last.category && role === last.role) return last;
      const key = (type * CATEGORIES.length + CATEGORIES.indexOf(category)) * ROLES.length + ROLES.indexOf(role);
      last = batches.get(key) ?? emptyBatch(type, category, role);
      if (last.count === 0) batches.set(key, last);
      return last;
    });
  return [...batches].sort(([a], [b]) => a - b).map(([, batch]) => batch);
}

/** The rows of a register that a line takes, each with the pesos that it adds. */
export function rowsBehind(
  source: Source,
  documents: Documents,
  taxpayerBody: number,
  context: FormContext,
): { row: number; amount: number }[] {
  const rows: { row: number; amount: number }[] = [];
  let pending: { row: number; batch: Batch } | null = null;
  const settle = () => {
    const amount = pending ? Math.round(source.pesos(pending.batch, context)) : 0;
    if (pending && (amount !== 0 || (!source.byTaxCode && source.counts(pending.batch))))
      rows.push({ row: pending.row, amount });
  };
  sortIntoBatches(documents, source.side, taxpayerBody, (row, type, category, role) => {
    settle();
    pending = { row, batch: emptyBatch(type, category, role) };
    return pending.batch;
  });
  settle();
  return rows;
}
