import { formatDate } from '../../../../lib/domain/calendar-date.ts';
import { documentTypeName, signOf } from '../../../../lib/domain/document-types.ts';
import { formatRut, isPlaceholderBody } from '../../../../lib/domain/rut.ts';
import type { RecordKind, Shown, SupplierTotals } from '../kind.ts';
import { amountsText, noAmounts } from '../kind.ts';
import type { DocumentsPart } from '../parts.ts';
import { documentAt } from './document-rows.ts';
import type { Documents } from './documents.ts';
import { isRegisterHeader } from './layout.ts';
import { readRegister } from './register.ts';

const TYPE_RANGE = 2 ** 16;
const LARGEST_RUT_BODY = 99_999_999;

function addUp({ count, type, exempt, net, vat, total }: Documents) {
  const amounts = noAmounts();
  const documentsByType: Record<string, number> = {};
  for (let row = 0; row < count; row++) {
    const rowType = type[row] as number;
    const sign = signOf(rowType);
    documentsByType[rowType] = (documentsByType[rowType] ?? 0) + 1;
    amounts.exempt += sign * (exempt[row] as number);
    amounts.net += sign * (net[row] as number);
    amounts.vat += sign * (vat[row] as number);
    amounts.total += sign * (total[row] as number);
  }
  return { amounts, documentsByType };
}

function supplierTotals({ count, type, rutBody, vat, commonUseVat }: Documents): SupplierTotals {
  const sums = new Map<number, number>();
  for (let row = 0; row < count; row++) {
    const body = rutBody[row] as number;
    if (body === 0 || body > LARGEST_RUT_BODY || isPlaceholderBody(body)) continue;
    const rowType = type[row] as number;
    const key = body * TYPE_RANGE + rowType;
    sums.set(key, (sums.get(key) ?? 0) + signOf(rowType) * ((vat[row] as number) + (commonUseVat[row] as number)));
  }
  const keys = [...sums.keys()].sort((a, b) => a - b);
  return {
    rutBodies: keys.map((key) => Math.floor(key / TYPE_RANGE)),
    types: keys.map((key) => key % TYPE_RANGE),
    vat: keys.map((key) => sums.get(key) ?? 0),
  };
}

function show({ kind, documents, onlyType }: Omit<DocumentsPart, 'period'>): Shown {
  const { amounts } = addUp(documents);
  const each = <Row>(rowOf: (document: ReturnType<typeof documentAt>) => Row): Row[] =>
    Array.from({ length: documents.count }, (_, row) => rowOf(documentAt(documents, row)));
  return {
    fields: { onlyType, ownBook: kind === 'own-book', totals: amounts },
    totals: amountsText(amounts),
    rows: () =>
      each(({ type, rut, name, folio, date, exempt, net, vat, total }) => {
        return { type, rut: rut.startsWith('0-') ? null : rut, name, folio, date, exempt, net, vat, total };
      }),
    lines: (withRows) =>
      withRows
        ? each(
            (row) =>
              `Línea ${row.line}: ${documentTypeName(row.type)} ${row.folio} del ${formatDate(row.date)}, ${formatRut(row.rut)} ${row.name}: ${amountsText(row)}`,
          )
        : [],
  };
}

export const register: RecordKind<DocumentsPart> = {
  files: { recognises: isRegisterHeader, read: readRegister, placed: 'month', show },
  replaced: 'unless-fewer',
  totals({ book, period, onlyType, documents }) {
    const { amounts, documentsByType } = addUp(documents);
    const suppliers = book === 'purchases' ? supplierTotals(documents) : null;
    return { book, period, onlyType, suppliers, documents: documents.count, documentsByType, ...amounts };
  },
};
