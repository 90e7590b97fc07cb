import { documentTypeName, signOf } from '../../../../../lib/domain/document-types.ts';
import { formatPeriod, type Period } from '../../../../../lib/domain/period.ts';
import { formatCount, formatDecimal } from '../../../../../lib/domain/pesos.ts';
import { rutBody } from '../../../../../lib/domain/rut.ts';
import type { Figure } from '../../../engine/draft.ts';
import { type EvidenceList, joined, listed } from '../../../engine/evidence.ts';
import type { Line } from '../../../engine/form.ts';
import { batchesOf, rowsBehind } from '../../../facts/batches.ts';
import { hitEvidence } from '../../../facts/documents/evidence.ts';
import type { Hit } from '../../../facts/documents/hits.ts';
import type { Documents } from '../../../records/rcv/documents.ts';
import { sum } from '../../../rounding.ts';
import type { Batch, Side } from '../batch.ts';
import { f29 } from '../lines.ts';
import { evaluate, type FormContext, importEntry, type Source } from '../measures.ts';
import type { Situation } from './situation.ts';

export const SIDE_NAMES: Record<Side, string> = { sales: 'ventas', purchases: 'compras' };

/** IVA withheld from a seller is owed even where the invoice gives no credit. */
const OWED_FOR_OTHERS: readonly Line[] = [f29.fullyRetained, f29.partlyRetained, f29.retainedOnCreditNotes];

interface RegisterReading {
  amount: Figure & { value: number };
  count: number;
}

function rowsByDocuments(hits: readonly Hit[]): (documents: Documents, row: number) => boolean {
  const rows = new Map<Documents, Set<number>>();
  for (const { sheet, row } of hits) rows.set(sheet.documents, (rows.get(sheet.documents) ?? new Set()).add(row));
  return (documents, row) => rows.get(documents)?.has(row) ?? false;
}

function describe(source: Source, batches: readonly Batch[], context: FormContext, period: Period): string {
  const register = `el registro de ${SIDE_NAMES[source.side]} de ${formatPeriod(period)}`;
  const taken = batches.filter((batch) => source.pesos(batch, context) !== 0);
  if (taken.length === 0) return `Nada en ${register} va en esta línea.`;
  const types = [...new Set(taken.map(({ type }) => documentTypeName(type).toLowerCase()))].join(', ');
  const isShared = taken.some(
    (batch) => source.pesos(batch, context) !== source.pesos(batch, { ...context, taxedShare: 1 }),
  );
  const share = ` El IVA de uso común da crédito en un ${formatDecimal(context.taxedShare * 100, 2)}%, la parte gravada de las ventas del año.`;
  return `Sale d${register} (${types}).${isShared ? share : ''}`;
}

/** Reads lines from a month's whole books, as if the purchases that are left out were not there. */
export function registerReader({ month, facts, context: usual, leftOut: findings }: Situation) {
  const leftOut = findings.flatMap(({ correction }) => (correction?.kind === 'purchases' ? correction.hits : []));
  const { books, period } = month;
  const taxpayer = rutBody(facts.rut);
  const isLeftOut = rowsByDocuments(leftOut);
  const registers = books.purchases.sheets.map(({ documents }) => documents);
  const kept = leftOut.length > 0 ? batchesOf(registers, 'purchases', taxpayer, isLeftOut) : undefined;
  // Notes that outweigh the month's invoices give back credit taken at some earlier share, so they count whole.
  const commonUse = sum(kept ?? books.purchases.batches, (batch) =>
    importEntry(batch) ? 0 : signOf(batch.type) * batch.commonUseVat,
  );
  const context = commonUse < 0 ? { ...usual, taxedShare: 1 } : usual;

  function evidenceOf(source: Source, batches: readonly Batch[], skips: boolean): EvidenceList {
    const { sheets, summary, batches: detail } = books[source.side];
    const inDetail = (type: number) => detail.some((batch) => batch.type === type);
    const summarised = (source.side === 'sales' ? (summary?.rows ?? []) : []).filter(({ type }) => !inDetail(type));
    const notes = summarised.flatMap(({ type, count, line }) => {
      const amount = evaluate(
        source,
        batches.filter((batch) => batch.type === type),
        context,
      ).pesos;
      const text = `${documentTypeName(type)}: ${formatCount(count, 'documento')}, según el resumen`;
      return amount === 0
        ? []
        : { kind: 'note' as const, file: summary?.origin.name ?? '', line: line || null, period, text, amount };
    });
    const receipts = source.side === 'sales' && books.receipts.whole ? books.receipts.sheets : [];
    const counted = (type: number) => inDetail(type) || summarised.some((row) => row.type === type);
    const hits = [...sheets, ...receipts].flatMap((sheet) =>
      rowsBehind(source, sheet.documents, taxpayer, context)
        .filter(({ row }) => !(skips && isLeftOut(sheet.documents, row)))
        .filter(({ row }) => !(receipts.includes(sheet) && counted(sheet.documents.type[row] ?? 0)))
        .map((found): Hit => ({ ...found, sheet })),
    );
    return joined(listed(notes), hitEvidence(hits));
  }

  /** Null where the line's book is partial or absent. */
  return (line: Line, source: Source): RegisterReading | null => {
    const whole = month[source.side]?.batches;
    if (!whole) return null;
    const skips = source.side === 'purchases' && !OWED_FOR_OTHERS.includes(line);
    const batches = (skips && kept) || whole;
    const { pesos, count } = evaluate(source, batches, context);
    if (pesos === 0 && !context.takesCredit && evaluate(source, batches, { ...context, takesCredit: true }).pesos !== 0)
      return { count: 0, amount: { value: 0, how: 'Quien solo tiene ventas exentas no usa crédito fiscal.' } };
    const how = describe(source, batches, context, period);
    const hasRows = sum(batches, (batch) => Math.abs(source.pesos(batch, context))) > 0 || (count > 0 && !!line.count);
    return {
      count,
      amount: { value: pesos, how, ...(hasRows && { evidence: () => evidenceOf(source, batches, skips) }) },
    };
  };
}
