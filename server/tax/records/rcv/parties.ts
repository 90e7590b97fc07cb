import { checkDigitOf, type Rut, rutBody, rutFromBody, splitRut } from '../../../../lib/domain/rut.ts';
import type { Columns, Header } from '../../formats/table/header.ts';
import { writtenRut } from '../../formats/table/numbers.ts';
import { readDocumentType } from './codes.ts';

export type PartyColumns = Columns<'rut' | 'checkDigit' | 'name'>;

const SAMPLED_ROWS = 500;

/** The buyer issues a factura de compra, an agent issues a liquidación, and a note may correct either. */
export const isIssuedByEitherParty = (type: number): boolean => [40, 43, 45, 46, 55, 56, 60, 61].includes(type);

/** The body of a party's RUT, or 0 if the row has no valid one. */
export function bodyIn(cells: readonly string[], columns: PartyColumns): number {
  const rut = splitRut(writtenRut(cells[columns.rut] ?? '', cells[columns.checkDigit]).replaceAll(',', '.'));
  return rut && checkDigitOf(rut.body) === rut.checkDigit ? rut.body : 0;
}

/**
 * In a book with a column for the issuer and one for the receiver, the taxpayer is the party to most rows. Null where
 * two are, as with a single customer, unless the file's name says which.
 */
export function taxpayerAmong(
  header: Header,
  columns: { issuer: PartyColumns; receiver: PartyColumns; type: number },
  named: Rut | null,
): { rut: Rut; side: 'sales' | 'purchases' } | null {
  const rows = header.rows.copy();
  const parties = new Map<number, { rows: number; asSeller: number }>();
  let sampled = 0;
  for (const cells of rows) {
    const [issuer, receiver] = [bodyIn(cells, columns.issuer), bodyIn(cells, columns.receiver)];
    if (!issuer && !receiver) continue;
    const type = readDocumentType(cells[columns.type] ?? '');
    const seller = type === 45 || type === 46 ? receiver : issuer;
    for (const body of new Set([issuer, receiver])) {
      const party = parties.get(body) ?? { rows: 0, asSeller: 0 };
      if (body) parties.set(body, { rows: party.rows + 1, asSeller: party.asSeller + Number(body === seller) });
    }
    if (++sampled === SAMPLED_ROWS) break;
  }
  const [first, second] = [...parties].sort(([, a], [, b]) => b.rows - a.rows);
  const leads = first && first[1].rows > Math.max(sampled / 2, second?.[1].rows ?? 0);
  const isNamed = named && (parties.get(rutBody(named))?.rows ?? 0) >= sampled / 2;
  const body = isNamed ? rutBody(named) : leads ? first[0] : 0;
  const party = parties.get(body);
  return party ? { rut: rutFromBody(body), side: party.asSeller > party.rows / 2 ? 'sales' : 'purchases' } : null;
}
