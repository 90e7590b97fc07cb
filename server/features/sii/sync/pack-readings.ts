import type { Problem } from '../../../../lib/contracts/scalars.ts';
import type { SiiProposal } from '../../../../lib/contracts/session-sync.ts';
import { rutBody } from '../../../../lib/domain/rut.ts';
import type { Slot } from '../../../../lib/domain/sii-slots.ts';
import type { MonthKey } from '../../../../lib/sii/calls.ts';
import { type F22Reading, taxYearAt } from '../../../../lib/sii/f22.ts';
import type { FilingReading } from '../../../../lib/sii/f29.ts';
import { type FailureKind, orFailure, SiiFailure } from '../../../../lib/sii/failure.ts';
import type { FeesReading } from '../../../../lib/sii/fees.ts';
import type { NoticesReading } from '../../../../lib/sii/notices.ts';
import type { ProposalReading } from '../../../../lib/sii/proposal.ts';
import { type Reading, readSlot, type Wanted } from '../../../../lib/sii/slots.ts';
import { type Exchange, replay } from '../../../../lib/sii/transcript.ts';
import { f29, lineOf } from '../../../tax/forms/f29/lines.ts';
import { readFile } from '../../../tax/intake/index.ts';
import { f22From, periodOfTaxYear } from '../../../tax/records/f22/codes.ts';
import type { RecordPart, TaxReturn } from '../../../tax/records/parts.ts';
import { type PackedPart, packPart } from '../../../tax/stored/part.ts';
import { registerParts } from './register-parts.ts';

/** Its decimals follow a point, and it has no thousands separator. */
function numberOf(code: string, text: string): number {
  const isWhole = lineOf(code)?.unit === 'pesos' || lineOf(code)?.unit === 'count';
  if (!(isWhole ? /^-?\d{1,15}(\.0{1,2})?$/ : /^\d{1,15}([.,]\d+)?$/).test(text))
    throw new SiiFailure('unexpected', `code ${code}`);
  return Number(text.replace(',', '.'));
}

/** Keeps the form's amounts alone: it numbers the name, RUT and address as it does them. */
function proposalOf({ values, ppm }: ProposalReading): Omit<SiiProposal, 'at'> {
  const offered: Record<string, string | null> =
    typeof ppm === 'string' ? {} : { [f29.ppmRate.code]: ppm.rate, [f29.ppmBase.code]: ppm.base };
  const amounts = Object.entries<string | null>({ ...offered, ...values }).flatMap(([code, text]) => {
    const line = lineOf(code);
    return text && line && line.unit !== 'tick' ? [[code, numberOf(code, text)]] : [];
  });
  return { proposed: Object.keys(values).length > 0, codes: Object.fromEntries(amounts) };
}

interface Records<Part> {
  kind: 'records';
  fingerprint: string;
  parts: Part[];
  /** False where reading it again may give more. */
  whole: boolean;
  /** The SII did not quite say that there is nothing. */
  unconfirmed?: boolean;
  problems?: Problem[];
}

/** What a reading comes to. A `failure` beside it names what it lacks. */
type Content<Part> = { failure?: FailureKind | null } & (
  | Records<Part>
  | { kind: 'unchanged'; fingerprint: string }
  | { kind: 'proposal'; proposal: Omit<SiiProposal, 'at'> }
  | Pick<NoticesReading, 'kind' | 'lists'>
  | { kind: 'failed' }
);

export type PackedReading = { slot: Slot } & Content<PackedPart>;

/** The PDF must be the very return that the list named. */
async function returnOf({ rut, period }: MonthKey, form: FilingReading['forms'][number]): Promise<TaxReturn> {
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

function feeRecords({ period }: MonthKey, { book, receipts, partial }: FeesReading) {
  const problems: Problem[] = receipts.flatMap(({ folio, unknownState }, index) => {
    const message = `La boleta ${folio} tiene un estado desconocido («${unknownState?.slice(0, 40)}»): se cuenta como vigente.`;
    return unknownState === null ? [] : [{ line: index + 1, message }];
  });
  if (partial) problems.unshift({ line: null, message: `El informe quedó parcial: ${partial}.` });
  const numbered = receipts.map(({ unknownState: _, ...receipt }, index) => ({ ...receipt, line: index + 1 }));
  const part: RecordPart = { kind: 'fees', book, period, receipts: numbered, partial };
  return { parts: [part], whole: !partial, problems };
}

function f22Records({ period: month }: MonthKey, { forms, observations }: F22Reading) {
  const period = periodOfTaxYear(taxYearAt(month));
  const failure = typeof observations === 'string' ? observations : null;
  const returns = forms.map(({ entries, ...form }, index): TaxReturn => {
    const filed = f22From(
      entries.map((entry, at) => ({ ...entry, line: at + 1 })),
      period,
    );
    return { ...filed, ...form, ...(index === forms.length - 1 && Array.isArray(observations) && { observations }) };
  });
  const part: RecordPart = { kind: 'f22', period, returns, line: 1 };
  return { parts: [part], whole: !failure, failure };
}

/** Throws `SiiFailure` where a file or a value inside the reading is not what it should be. */
export async function contentOf(month: MonthKey, reading: Reading): Promise<Content<RecordPart>> {
  const records = { kind: 'records', fingerprint: reading.fingerprint } as const;
  switch (reading.kind) {
    case 'unchanged':
    case 'notices':
      return reading;
    case 'register':
      return { ...records, ...(await registerParts(month, reading)) };
    case 'fees':
      return { ...records, ...feeRecords(month, reading) };
    case 'filing': {
      const returns: TaxReturn[] = [];
      for (const form of reading.forms) returns.push(await returnOf(month, form));
      const part: RecordPart = { kind: 'filing', period: month.period, returns, line: 1 };
      return { ...records, parts: [part], whole: true, unconfirmed: reading.unconfirmed };
    }
    case 'f22':
      return { ...records, ...f22Records(month, reading) };
    case 'proposal':
      return {
        kind: 'proposal',
        proposal: proposalOf(reading),
        failure: typeof reading.ppm === 'string' ? reading.ppm : null,
      };
  }
}

async function pack(month: MonthKey, slot: Slot, reading: Promise<Reading>): Promise<PackedReading> {
  const content = await orFailure(reading.then((read) => contentOf(month, read)));
  if (content instanceof SiiFailure) return { slot, kind: 'failed', failure: content.kind };
  return content.kind === 'records' ? { slot, ...content, parts: content.parts.map(packPart) } : { slot, ...content };
}

/** For the CPU pool: a month that the server read. */
export const packReadings = ({ readings, ...month }: MonthKey & { readings: Reading[] }): Promise<PackedReading[]> =>
  Promise.all(readings.map((reading) => pack(month, reading.slot, Promise.resolve(reading))));

/** For the CPU pool: a month that a browser read, judged anew from the SII's own replies. */
export const packTranscripts = ({
  transcripts,
  ...month
}: MonthKey & { transcripts: (Wanted & { exchanges: Exchange[] })[] }): Promise<PackedReading[]> =>
  Promise.all(
    transcripts.map(({ exchanges, ...wanted }) => pack(month, wanted.slot, readSlot(replay(exchanges), month, wanted))),
  );
