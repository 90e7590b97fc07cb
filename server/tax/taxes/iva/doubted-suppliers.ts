import { isCreditNote } from '../../../../lib/domain/document-types.ts';
import { groupBy } from '../../../../lib/domain/group-by.ts';
import type { Input } from '../../../../lib/domain/inputs.ts';
import { monthsBetween } from '../../../../lib/domain/period.ts';
import { formatCount, formatPesos } from '../../../../lib/domain/pesos.ts';
import type { Flag } from '../../engine/finding.ts';
import { lackIf, resultOf, type Verdict } from '../../engine/rule.ts';
import { documentFindings, invoicesWithVat } from '../../facts/documents/evidence.ts';
import { amountOf, byAge, counterpartyOf, type Hit, hitsOfType, largest, vatAt } from '../../facts/documents/hits.ts';
import { type Facts, sheetsOf } from '../../facts/facts.ts';
import type { Month } from '../../facts/month.ts';
import { eachMonth } from '../../facts/scopes.ts';
import { sum } from '../../rounding.ts';

/** Beyond these, a month's smaller suppliers share one finding. */
const NAMED_SUPPLIERS = 5;

const bodyOf = ({ sheet, row }: Hit): number => sheet.documents.rutBody[row] ?? 0;

/** A supplier's credit notes of the same month or the next two reduce its invoices, oldest first. */
function lessCreditNotes(invoices: Hit[], facts: Facts): Hit[] {
  if (invoices.length === 0) return invoices;
  const bySupplier = groupBy(invoices, bodyOf);
  const notes = hitsOfType(sheetsOf(facts.months, 'purchases'), isCreditNote).filter((note) =>
    bySupplier.has(bodyOf(note)),
  );
  for (const [body, own] of groupBy(notes, bodyOf)) {
    let next = 0;
    for (const invoice of bySupplier.get(body)?.sort(byAge) ?? []) {
      for (let note = own[next]; note && invoice.amount > 0; note = own[next]) {
        const delay = monthsBetween(invoice.sheet.period, note.sheet.period);
        if (delay > 2) break;
        const taken = delay < 0 ? 0 : Math.min(note.amount, invoice.amount);
        invoice.amount -= taken;
        note.amount -= taken;
        if (delay < 0 || note.amount === 0) next++;
      }
    }
  }
  return invoices.filter((invoice) => invoice.amount > 0);
}

export interface SupplierDoubt {
  invoices: Hit[];
  /** The months with invoices whose supplier could not be checked. */
  unchecked: ReadonlySet<string>;
  input: Input;
  /** What is wrong with an invoice's supplier, to follow its name. */
  causeOf(invoice: Hit): string;
}

function monthFindings({ period }: Month, invoices: Hit[], { causeOf }: SupplierDoubt): Flag[] {
  const groups = Array.from(groupBy(invoices, bodyOf), ([body, hits]) => ({ body, hits, amount: amountOf(hits) }));
  const named = groups.sort((a, b) => b.amount - a.amount || a.body - b.body).slice(0, NAMED_SUPPLIERS);
  const finding = (subject: string, hits: Hit[], opening: () => string) => {
    const reduced = sum(hits, (hit) => vatAt(hit.sheet.documents, hit.row) - hit.amount);
    const netted = reduced > 0 ? `, ya descontados ${formatPesos(reduced)} de sus notas de crédito` : '';
    return documentFindings(
      period,
      hits,
      () => ({
        subject,
        message: `${opening()} El crédito en duda corresponde a ${invoicesWithVat(hits)}${netted}.`,
        correction: { kind: 'purchases', hits },
      }),
      (hit) => `El proveedor ${causeOf(hit)}`,
    );
  };
  return [
    ...named.flatMap(({ body, hits }) =>
      finding(String(body), hits, () => `${counterpartyOf(largest(hits))} ${causeOf(largest(hits))}.`),
    ),
    ...finding(
      'others',
      invoices.filter((invoice) => !named.some(({ body }) => body === bodyOf(invoice))),
      () =>
        `Hay ${formatCount(groups.length - named.length, 'proveedor', 'proveedores')} más en este caso, por montos menores.`,
    ),
  ];
}

/** The verdicts of a rule that doubts invoices because of who issued them: a finding for each supplier and month. */
export function doubtedSupplierVerdicts(facts: Facts, doubt: SupplierDoubt): Verdict[] {
  const byPeriod = groupBy(lessCreditNotes(doubt.invoices, facts), (hit) => hit.sheet.period);
  return eachMonth(facts, (month) =>
    resultOf(monthFindings(month, byPeriod.get(month.period) ?? [], doubt), [
      ...lackIf(!month.purchases, 'purchases', month),
      ...lackIf(doubt.unchecked.has(month.period), doubt.input, month),
    ]),
  );
}
