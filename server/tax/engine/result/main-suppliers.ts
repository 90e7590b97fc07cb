import type { SupplierShare } from '../../../../lib/contracts/assessment.ts';
import { signOf } from '../../../../lib/domain/document-types.ts';
import { rutAt, textAt } from '../../records/rcv/documents.ts';
import { vatAt } from '../documents/hits.ts';
import { type Facts, sheetsOf } from '../facts/facts.ts';
import { netBySupplier, suppliersAbove } from '../facts/suppliers.ts';

const SHOWN = 10;
/** Those shown, and room for the placeholders that are left out. */
const RANKED = SHOWN + 4;

/** The largest suppliers over every month in range. `share` is a fraction of all purchases. */
export function mainSuppliers({ months, suppliers }: Facts): SupplierShare[] {
  const sheets = sheetsOf(months, 'purchases');
  const sums = netBySupplier(sheets, suppliers);
  const all = sums.reduce((total, net) => total + Math.max(0, net), 0);
  const floor = Math.max(0, (sums.toSorted().at(-RANKED) ?? 0) - 1);
  const shares = new Map(
    suppliersAbove(sums, floor, suppliers)
      .slice(0, SHOWN)
      .map(({ body, net }) => [body, { rut: '', name: '', documents: 0, net, vat: 0, share: net / all }]),
  );
  const byNumber = suppliers.bodies.map((body) => shares.get(body));
  for (const sheet of sheets.toReversed()) {
    const { documents } = sheet;
    const numbers = suppliers.numbersIn(sheet);
    for (let row = 0; row < documents.count; row++) {
      const share = byNumber[numbers[row] ?? 0];
      if (!share) continue;
      if (share.documents++ === 0)
        Object.assign(share, { rut: rutAt(documents, row), name: textAt(documents.name, row) });
      share.vat += signOf(documents.type[row] ?? 0) * vatAt(documents, row);
    }
  }
  return [...shares.values()];
}
