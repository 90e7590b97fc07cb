import type { Assessment } from '../contracts/assessment.ts';
import type { Evidence } from '../contracts/finding.ts';
import { documentTypeName } from '../domain/document-types.ts';
import type { Period } from '../domain/period.ts';
import { formatCount } from '../domain/pesos.ts';
import { formatRut } from '../domain/rut.ts';
import { type Column, dateCell, numberCell, pesosCell } from './model.ts';

/** The writer holds a whole workbook in memory, at some 6 kB a row: a million rows would take the server down. */
export const MOST_EVIDENCE_ROWS = 100_000;

export const evidenceFitsSpreadsheet = ({ findings }: Assessment): boolean =>
  findings.reduce((sum, finding) => sum + finding.evidenceCount, 0) <= MOST_EVIDENCE_ROWS;

interface EvidenceRow {
  item: Evidence;
}

const documentOf = ({ item }: EvidenceRow) => (item.kind === 'document' ? item : undefined);
const codeOf = ({ item }: EvidenceRow) => (item.kind === 'f29-code' ? item : undefined);

const descriptionOf = (item: Evidence): string =>
  item.kind === 'document' ? documentTypeName(item.type) : item.kind === 'f29-code' ? item.label : item.text;

export const evidenceColumns = (amountTitle: string): Column<EvidenceRow>[] => [
  { title: 'Período', width: 10, cell: ({ item }) => item.period },
  { title: 'Respaldo', width: 36, cell: ({ item }) => descriptionOf(item) },
  { title: 'Tipo', width: 6, cell: (row) => numberCell(documentOf(row)?.type) },
  { title: 'Folio', width: 13, cell: (row) => numberCell(documentOf(row)?.folio) },
  { title: 'Fecha', width: 12, cell: (row) => dateCell(documentOf(row)?.date) },
  { title: 'RUT', width: 14, cell: (row) => formatRut(documentOf(row)?.rut ?? '') },
  { title: 'Razón social', width: 36, cell: (row) => documentOf(row)?.name },
  { title: 'Neto', width: 17, cell: (row) => pesosCell(documentOf(row)?.net) },
  { title: 'IVA', width: 17, cell: (row) => pesosCell(documentOf(row)?.vat) },
  { title: 'Total', width: 17, cell: (row) => pesosCell(documentOf(row)?.total) },
  { title: amountTitle, width: 17, cell: ({ item }) => pesosCell(item.kind === 'f29-code' ? null : item.amount) },
  { title: 'Código F29', width: 8, cell: (row) => codeOf(row)?.code },
  {
    title: 'Valor F29',
    width: 17,
    cell: (row) => numberCell(codeOf(row)?.value, Number.isInteger(codeOf(row)?.value) ? '#,##0' : '0.000'),
  },
  { title: 'Nota', width: 30, cell: (row) => documentOf(row)?.note },
  { title: 'Archivo', width: 48, cell: ({ item }) => item.file },
  { title: 'Línea', width: 8, cell: ({ item }) => numberCell(item.line) },
];

/** The first items of `total`, with a last row that says how many did not fit. */
export function withRestNoted(items: Evidence[], total: number, period: Period | null): Evidence[] {
  const text = `${formatCount(total - items.length, 'respaldo')} más, fuera de esta planilla: están en Sereno.`;
  return total > items.length ? [...items, { kind: 'note', text, file: '', line: null, period }] : items;
}
