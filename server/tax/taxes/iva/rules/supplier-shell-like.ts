import { formatDate } from '../../../../../lib/domain/calendar-date.ts';
import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { CLEAR, lackIf, resultOf, type Verdict } from '../../../engine/rule.ts';
import { enumerate, formatShare } from '../../../engine/wording.ts';
import { documentFindings } from '../../../facts/documents/evidence.ts';
import {
  cell,
  counterpartyOf,
  documentsOf,
  type Hit,
  isSellersInvoice,
  largest,
  monthsAfter,
  vatAt,
} from '../../../facts/documents/hits.ts';
import { sheetsOf } from '../../../facts/facts.ts';
import { formatMonths, type MonthWith, monthly, type RecordsRule } from '../../../facts/scopes.ts';
import { packDate } from '../../../records/rcv/documents.ts';
import type { SupplierFacts } from '../../../records/taxpayer-records.ts';
import { isCounterparty, type Suppliers, suppliersOf } from '../suppliers.ts';

const YOUNG_MONTHS = 6;
const LOW_FOLIO = 20;
const FEWEST_IN_A_RUN = 3;
const ROUND_PESOS = 10_000;

type Whole = MonthWith<'purchases'>;

interface Weighty {
  body: number;
  known: SupplierFacts | undefined;
  /** From its first invoice's month to its last's. */
  months: Whole[];
  vat: number;
  credit: number;
}

/** The suppliers whose invoices give over a tenth of the credit of the months in which they were invoicing. */
function weightySuppliers(months: Whole[], suppliers: Suppliers): Weighty[] {
  const count = suppliers.bodies.length;
  const [vats, firsts, lasts] = [new Float64Array(count), new Int32Array(count).fill(-1), new Int32Array(count)];
  const creditBefore = [0];
  months.forEach((month, index) => {
    creditBefore.push((creditBefore[index] ?? 0) + month.purchases.registeredCredit);
    for (const sheet of month.books.purchases.sheets) {
      const { documents } = sheet;
      const numbers = suppliers.numbersIn(sheet);
      for (let row = 0; row < documents.count; row++) {
        if (!isSellersInvoice(documents.type[row] ?? 0)) continue;
        const number = numbers[row] ?? 0;
        vats[number] = (vats[number] ?? 0) + vatAt(documents, row);
        if (firsts[number] === -1) firsts[number] = index;
        lasts[number] = index;
      }
    }
  });
  const weighty: Weighty[] = [];
  suppliers.bodies.forEach((body, number) => {
    const [vat, first, end] = [vats[number] ?? 0, firsts[number] ?? 0, (lasts[number] ?? 0) + 1];
    const credit = Math.max(vat, (creditBefore[end] ?? 0) - (creditBefore[first] ?? 0));
    if (vat * 10 > credit && isCounterparty(body))
      weighty.push({ body, known: suppliers.facts[number], months: months.slice(first, end), vat, credit });
  });
  return weighty;
}

function traitsOf(invoices: readonly Hit[], known: SupplierFacts | undefined): string[] {
  const folios = Float64Array.from(invoices, (invoice) => cell(invoice, 'folio')).sort();
  const [lowest = 0, highest = 0] = [folios[0], folios.at(-1)];
  const firstDate = invoices.reduce((first, invoice) => Math.min(first, cell(invoice, 'date')), Number.MAX_VALUE);
  const isRound = (amount: number) => amount > 0 && amount % ROUND_PESOS === 0;
  const round = invoices.filter((invoice) => isRound(cell(invoice, 'net')) || isRound(cell(invoice, 'total')));
  const start = known?.startOfActivities;
  return [
    start &&
      firstDate < monthsAfter(packDate(start), YOUNG_MONTHS) &&
      `inició actividades recién el ${formatDate(start)}`,
    lowest < LOW_FOLIO && `usa folios bajos (desde el ${lowest})`,
    folios.length >= FEWEST_IN_A_RUN &&
      highest - lowest < folios.length &&
      `sus folios son consecutivos (${lowest} a ${highest})`,
    round.length * 2 > invoices.length && 'factura montos redondos',
  ].flatMap((trait) => trait || []);
}

export const supplierShellLike: RecordsRule = {
  id: 'supplier-shell-like',
  title: 'Proveedor con poca trayectoria',
  class: 'signal',
  area: 'proveedores',
  description:
    'Un proveedor aporta más del 10% del crédito de los meses en que factura y reúne dos de estos rasgos: menos de ' +
    'seis meses de actividad, folios bajo 20, folios consecutivos, montos redondos.',
  forClient: 'Una parte importante de sus compras es a un proveedor con poca trayectoria.',
  basis: 'DL 825 art. 23 N°5',
  innocentCauses: ['Es una empresa recién creada.', 'Es un contratista que trabaja solo para este cliente.'],
  nextStep: 'Verifica que el proveedor tenga domicilio y medios para prestar el servicio, y guarda los respaldos.',
  gravity: 0.1,
  check(facts) {
    const whole = facts.months.filter((month): month is Whole => month.purchases !== null);
    const weighty = weightySuppliers(whole, suppliersOf(facts));
    const documents = documentsOf(
      sheetsOf(whole, 'purchases'),
      weighty.map(({ body }) => body),
    );
    const verdicts = weighty.map(({ body, known, months, vat, credit }): Verdict => {
      const invoices = (documents.get(body) ?? []).filter((hit) => isSellersInvoice(cell(hit, 'type')));
      const traits = traitsOf(invoices, known);
      const findings = documentFindings(null, traits.length >= 2 ? invoices : [], () => ({
        subject: String(body),
        message:
          `${counterpartyOf(largest(invoices))} aporta el ${formatShare(vat, credit)} del crédito de ` +
          `${formatMonths(months)} (${formatPesos(vat)} de ${formatPesos(credit)}). Además, ${enumerate(traits)}.`,
      }));
      // With one trait, its age would decide.
      const undecided = traits.length === 1 && !known?.startOfActivities;
      const lacks = months.flatMap((month) => lackIf(undecided, 'registry', month));
      return { ...resultOf(findings, lacks), periods: months.map(({ period }) => period) };
    });
    return [...monthly(['purchases'], () => CLEAR)(facts), ...verdicts];
  },
};
