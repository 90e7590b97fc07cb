import type { MonthKey, RcvBook } from '../../../../lib/sii/calls.ts';
import { SiiFailure } from '../../../../lib/sii/failure.ts';
import { countsAgree, type RegisterReading } from '../../../../lib/sii/rcv.ts';
import type { RcvDocument } from '../../../../lib/sii/rcv-replies.ts';
import { readFile } from '../../../tax/intake/index.ts';
import type { RecordPart } from '../../../tax/records/parts.ts';
import { impliedRetention, readSaleCategory } from '../../../tax/records/rcv/codes.ts';
import { documentAt, documentsFromRows, type NewDocument } from '../../../tax/records/rcv/document-rows.ts';
import { IssuerMark } from '../../../tax/records/rcv/documents.ts';

const FILE_PREFIXES: Record<RcvBook, string> = {
  sales: 'RCV_VENTA',
  purchases: 'RCV_COMPRA_REGISTRO',
  'purchases-pending': 'RCV_COMPRA_PENDIENTE',
  'purchases-claimed': 'RCV_COMPRA_RECLAMADO',
};

async function readSentFile(
  { rut, period, open }: MonthKey,
  book: RcvBook,
  { onlyType, counts, bytes }: RegisterReading['files'][number],
): Promise<{ rows: NewDocument[]; itemised: boolean }> {
  // A deferred file may have no column for the type, which the reader then takes from this name.
  const name = [FILE_PREFIXES[book], rut, period.replace('-', ''), ...(onlyType ? [onlyType] : [])].join('_');
  const read = await readFile(`${name}.csv`, bytes, { fetched: true });
  if (!read.ok || read.content.kind !== 'register' || read.content.unreadableRows > 0)
    throw new SiiFailure('unexpected', onlyType ? 'deferred file' : 'export');
  const { documents, itemised } = read.content;
  const rows = Array.from({ length: documents.count }, (_, row) => documentAt(documents, row)).filter(({ type }) =>
    counts.has(type),
  );
  for (const [type, count] of counts)
    if (!countsAgree(rows.filter((row) => row.type === type).length, count, open))
      throw new SiiFailure('count-mismatch', `file, type ${type}`);
  return { rows, itemised };
}

const markOf = (isMarked: boolean | null | undefined): number =>
  isMarked ? IssuerMark.Aggressive : isMarked === false ? IssuerMark.Unmarked : IssuerMark.Unknown;

function documentOf(book: RcvBook, row: RcvDocument): NewDocument {
  const { type, total, notRetainedVat: notRetained } = row;
  const vat = row.vat + row.nonRecoverableVat + row.commonUseVat;
  const isPurchaseInvoice = book !== 'sales' && (type === 45 || type === 46);
  const beforeVat = row.exempt + row.net + row.otherTaxes;
  return {
    ...row,
    saleCategory: readSaleCategory(row.saleCategory),
    retainedVat: row.retainedVat || (isPurchaseInvoice ? impliedRetention({ vat, notRetained, beforeVat, total }) : 0),
    issuerMark: markOf(row.aggressiveIssuer),
  };
}

const keyOf = ({ type, rut, folio }: Pick<NewDocument, 'type' | 'rut' | 'folio'>) =>
  `${type} ${Number.parseInt(rut, 10)} ${folio}`;

/** A CSV has no column for the SII's mark. A row is unmarked only on the word of its own listing, or of the summary. */
function markReader({ book, summary, documents }: RegisterReading): (row: NewDocument) => number {
  const marks = new Map(documents.map((listed) => [keyOf(listed), listed.aggressiveIssuer]));
  const noneMarked = book !== 'sales' && summary.hasMarkedIssuer === false;
  return (row) => markOf(marks.get(keyOf(row)) ?? (noneMarked ? false : null));
}

/** `whole` is false where tax codes or marks that this month has were not obtained. */
export async function registerParts(month: MonthKey, reading: RegisterReading) {
  const { book, summary, documents, files } = reading;
  const listed = documents.filter(({ type }) => !files.some(({ counts }) => counts.has(type)));
  const markAt = markReader(reading);
  let rows = listed.map((row) => documentOf(book, row));
  let itemised = listed.length === 0;
  // Rules ask for the SII's own file of any sales, and of purchases only where they carry other taxes.
  const lacksCodes = rows.some(({ otherTaxes, retainedVat }) => book === 'sales' || otherTaxes || retainedVat);
  for (const file of files) {
    const read = await readSentFile(month, book, file);
    itemised &&= read.itemised;
    rows = rows.concat(read.rows.map((row) => ({ ...row, issuerMark: markAt(row) })));
  }
  for (const [index, row] of rows.entries()) row.line = index + 1;

  const common = { book, period: month.period, unreadableRows: 0 };
  const parts: RecordPart[] = [
    { kind: 'register', ...common, onlyType: null, itemised, documents: documentsFromRows(rows) },
  ];
  const lines = summary.lines.map(({ hasDetail: _, ...line }, index) => ({ ...line, line: index + 1 }));
  if (book === 'sales' || book === 'purchases') parts.push({ kind: 'summary', ...common, rows: lines });
  const lacksMarks = summary.hasMarkedIssuer && book === 'purchases' && documents.length === 0;
  return { parts, whole: !lacksCodes && !lacksMarks };
}
