import { rutBody } from '../../../lib/domain/rut.ts';
import { type FailureKind, orFailure, SiiFailure } from '../../../lib/sii/failure.ts';
import { countsAgree, type RegisterDetail } from '../../../lib/sii/rcv.ts';
import type { RcvDocument } from '../../../lib/sii/rcv-replies.ts';
import { type MonthKey, type Reading, readSlot, type Slot, type Wanted } from '../../../lib/sii/reading.ts';
import { type Exchange, replay } from '../../../lib/sii/transcript.ts';
import { impliedRetention, readFile } from '../../tax/intake/index.ts';
import { type PackedPart, packPart } from '../../tax/records/packed-part.ts';
import type { RecordPart, TaxReturn } from '../../tax/records/parts.ts';
import { documentAt, documentsFromRows, type NewDocument } from '../../tax/records/rcv/document-rows.ts';
import { IssuerMark } from '../../tax/records/rcv/documents.ts';
import { emptyParts } from './empty-parts.ts';

/** `parts` is null where nothing changed. */
export type PackedReading = { slot: Slot } & (
  | { fingerprint: string; parts: PackedPart[] | null }
  | { failure: FailureKind }
);

type Register = Extract<Reading, { kind: 'register' }>;
type Form = Extract<Reading, { kind: 'filing' }>['forms'][number];

const FILE_PREFIXES: Record<Register['slot'], string> = {
  sales: 'RCV_VENTA',
  purchases: 'RCV_COMPRA_REGISTRO',
  'purchases-pending': 'RCV_COMPRA_PENDIENTE',
  'purchases-claimed': 'RCV_COMPRA_RECLAMADO',
};

async function deferredRows(
  { rut, period, open }: MonthKey,
  book: Register['slot'],
  { type, count, file }: RegisterDetail['deferred'][number],
): Promise<NewDocument[]> {
  // The file may have no column for the type, which the reader then takes from this name.
  const read = await readFile(`${FILE_PREFIXES[book]}_${rut}_${period.replace('-', '')}_${type}.csv`, file);
  if (!read.ok || read.content.kind !== 'register' || read.content.unreadableRows > 0)
    throw new SiiFailure('unexpected', 'deferred file');
  const { documents } = read.content;
  const rows = Array.from({ length: documents.count }, (_, row) => documentAt(documents, row)).filter(
    (row) => row.type === type,
  );
  if (!countsAgree(rows.length, count, open)) throw new SiiFailure('count-mismatch', `deferred type ${type}`);
  return rows;
}

function documentOf(book: Register['slot'], row: RcvDocument): NewDocument {
  const { aggressiveIssuer, type, total, notRetainedVat: notRetained } = row;
  const vat = row.vat + row.nonRecoverableVat + row.commonUseVat;
  const mark = aggressiveIssuer ? IssuerMark.Aggressive : IssuerMark.Unmarked;
  const isPurchaseInvoice = book !== 'sales' && (type === 45 || type === 46);
  const beforeVat = row.exempt + row.net + row.otherTaxes;
  return {
    ...row,
    retainedVat: row.retainedVat || (isPurchaseInvoice ? impliedRetention({ vat, notRetained, beforeVat, total }) : 0),
    issuerMark: aggressiveIssuer === null ? IssuerMark.Unknown : mark,
  };
}

async function registerParts(month: MonthKey, { slot: book, ...reading }: Register): Promise<RecordPart[]> {
  let rows: NewDocument[] = reading.documents.map((row) => documentOf(book, row));
  for (const deferred of reading.deferred) rows = rows.concat(await deferredRows(month, book, deferred));
  for (const [index, row] of rows.entries()) row.line = index + 1;

  const common = { book, period: month.period, unreadableRows: 0 };
  const register: RecordPart = {
    kind: 'register',
    ...common,
    onlyType: null,
    itemised: false,
    documents: documentsFromRows(rows),
  };
  if (book !== 'sales' && book !== 'purchases') return [register];
  const summary = reading.summary.map(({ hasDetail: _, ...line }, index) => ({ ...line, line: index + 1 }));
  return [register, { kind: 'summary', ...common, rows: summary }];
}

/** The PDF must be the very return that the list named. */
async function returnOf({ rut, period }: MonthKey, form: Form): Promise<TaxReturn> {
  const read = await readFile('F29.pdf', form.pdf);
  const filing = read.ok && read.content.kind === 'filings' ? read.content.filings[0] : undefined;
  const found = filing?.part.returns[0];
  if (!filing || !found) throw new SiiFailure('unreadable-form', read.ok ? 'no return' : read.code);
  const isOther =
    filing.part.period !== period ||
    (filing.rut && rutBody(filing.rut) !== rutBody(rut)) ||
    (found.folio && Number(found.folio) !== Number(form.folio));
  if (isOther) throw new SiiFailure('unreadable-form', 'another return');
  return { ...found, folio: found.folio ?? form.folio, filedOn: found.filedOn ?? form.createdOn };
}

/** Throws `SiiFailure` where a file inside the reading is not what it should be. */
export async function partsOfReading(month: MonthKey, reading: Reading): Promise<RecordPart[] | null> {
  if (reading.kind === 'unchanged') return null;
  if (reading.fingerprint === '') return emptyParts(reading.slot, month.period);
  if (reading.kind === 'register') return registerParts(month, reading);
  const returns: TaxReturn[] = [];
  for (const form of reading.forms) returns.push(await returnOf(month, form));
  return [{ kind: 'filing', period: month.period, returns, line: 1 }];
}

async function pack(month: MonthKey, reading: Reading): Promise<PackedReading> {
  const { slot, fingerprint } = reading;
  const parts = await orFailure(partsOfReading(month, reading));
  if (parts instanceof SiiFailure) return { slot, failure: parts.kind };
  return { slot, fingerprint, parts: parts?.map(packPart) ?? null };
}

/** For the CPU pool: a month that the server read. */
export const packReadings = ({ readings, ...month }: MonthKey & { readings: Reading[] }): Promise<PackedReading[]> =>
  Promise.all(readings.map((reading) => pack(month, reading)));

/** For the CPU pool: a month that a browser read, judged anew from the SII's own replies. */
export const packTranscripts = ({
  transcripts,
  ...month
}: MonthKey & { transcripts: (Wanted & { exchanges: Exchange[] })[] }): Promise<PackedReading[]> =>
  Promise.all(
    transcripts.map(async ({ exchanges, ...wanted }) => {
      const reading = await orFailure(readSlot(replay(exchanges), month, wanted));
      return reading instanceof SiiFailure ? { slot: wanted.slot, failure: reading.kind } : pack(month, reading);
    }),
  );
