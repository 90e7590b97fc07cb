import { z } from 'zod';
import type { SummaryTotals } from '../domain/books.ts';
import type { CalendarDate } from '../domain/calendar-date.ts';
import { isReceipt } from '../domain/document-types.ts';
import type { Rut } from '../domain/rut.ts';
import type { RcvBook } from './calls.ts';
import { SiiFailure } from './failure.ts';
import {
  amount,
  date,
  integer,
  optionalAmount,
  optionalDate,
  optionalFlag,
  optionalText,
  readJson,
  rutOf,
  serviceErrors,
  shaped,
  troubleIn,
} from './replies.ts';
import type { SiiReply } from './transport.ts';

export interface SummaryLine extends SummaryTotals {
  /** Boletas, for one, are only in the summary. */
  hasDetail: boolean;
}

export interface Summary {
  lines: SummaryLine[];
  /** Changes with the register, so that an unchanged month needs no detail. */
  fingerprint: string;
  /** Whether some issuer in it carries the SII's mark; null where it does not say. */
  hasMarkedIssuer: boolean | null;
}

/** Amounts are as the SII lists them: a credit note's are positive. */
export interface RcvDocument extends Omit<SummaryTotals, 'count'> {
  rut: Rut;
  name: string;
  folio: number;
  date: CalendarDate;
  receivedOn: CalendarDate | null;
  retainedVat: number;
  partlyRetainedVat: number;
  notRetainedVat: number;
  thirdPartyVat: number;
  otherTaxes: number;
  purchaseUse: number;
  /** The SII's words for a sale's category. */
  saleCategory: string;
  settlementIssuer: number;
  commissionNet: number;
  commissionExempt: number;
  commissionVat: number;
  lateVat: number;
  fixedAssetNet: number;
  fixedAssetVat: number;
  referenceType: number;
  referenceFolio: string;
  /** The SII's `emisorAgresivo`; null where it does not say. */
  aggressiveIssuer: boolean | null;
}

const NOTHING = 3;
const NOTHING_OR_TOO_MANY = 99;

const envelope = z.object({
  data: z.unknown().optional(),
  totDocRes: integer.nullish(),
  tieneEmisorAgresivo: optionalFlag,
  dataCabecera: z.object({ dcvFecModificacion: optionalText }).nullish().catch(null),
  metaData: serviceErrors,
  respEstado: z.object({ codRespuesta: integer, msgeRespuesta: optionalText }),
});

/** Throws unless the reply's code is one that the caller knows how to read. */
export function readEnvelope(reply: SiiReply, codes: readonly number[]) {
  const { respEstado, metaData: errors, ...rest } = readJson(envelope, reply);
  const code = respEstado.codRespuesta;
  const said = [respEstado.msgeRespuesta, ...errors].join(' ');
  const hint = `codRespuesta ${code}`;
  const trouble = troubleIn(said);
  if (trouble) throw new SiiFailure(trouble, hint);
  if (/per[ií]odo consultado no v/i.test(said)) throw new SiiFailure('out-of-range', hint);
  if (errors.length > 0 || !codes.includes(code)) throw new SiiFailure('unexpected', hint);
  return { ...rest, code, said };
}

const summaryRows = z.array(
  z.object({
    rsmnTipoDocInteger: integer,
    rsmnTotDoc: amount,
    rsmnMntExe: optionalAmount,
    rsmnMntNeto: amount,
    rsmnMntIVA: amount,
    rsmnMntIVANoRec: optionalAmount,
    rsmnIVAUsoComun: optionalAmount,
    rsmnMntTotal: optionalAmount,
    rsmnLink: optionalFlag,
    dcvTipoIngresoDoc: optionalText,
  }),
);

/** Null for a success with no list and no count, which may mean an empty month, or nothing. */
export function summaryOf(reply: SiiReply): Summary | null {
  const { code, said, data, totDocRes, ...header } = readEnvelope(reply, [0, NOTHING, NOTHING_OR_TOO_MANY]);
  // A summary is never too large to send, so here that message can only mean "no documents".
  const saysNothing = code === NOTHING || (code === NOTHING_OR_TOO_MANY && /no hay documentos/i.test(said));
  if (code !== 0 && !saysNothing) throw new SiiFailure('unexpected', `codRespuesta ${code}`);
  if (!saysNothing && data === null && typeof totDocRes !== 'number') return null;
  const rows = shaped(summaryRows, saysNothing || data === null ? (data ?? []) : data);
  if (rows.length === 0 && totDocRes) throw new SiiFailure('count-mismatch', 'totDocRes with no rows');
  const lines = rows.map((row) => ({
    type: row.rsmnTipoDocInteger,
    count: row.rsmnTotDoc,
    exempt: row.rsmnMntExe,
    net: row.rsmnMntNeto,
    vat: row.rsmnMntIVA,
    commonUseVat: row.rsmnIVAUsoComun,
    nonRecoverableVat: row.rsmnMntIVANoRec,
    total: row.rsmnMntTotal,
    hasDetail: row.dcvTipoIngresoDoc !== 'RESUMEN' && row.rsmnLink !== false && !isReceipt(row.rsmnTipoDocInteger),
  }));
  const marks = lines.length > 0 ? [header.dataCabecera?.dcvFecModificacion, header.tieneEmisorAgresivo] : [];
  const fingerprint = [...lines.map((line) => Object.values(line).join()).sort(), ...marks].join(' ');
  return { lines, fingerprint, hasMarkedIssuer: header.tieneEmisorAgresivo };
}

/** A whole book as the lines of its CSV, heading first. Null where the SII withholds it, as it does a detail. */
export function exportOf(reply: SiiReply): string[] | null {
  const { code, data } = readEnvelope(reply, [0, NOTHING, NOTHING_OR_TOO_MANY]);
  if (code === NOTHING_OR_TOO_MANY || (code === 0 && data === null)) return null;
  return shaped(z.array(z.string()), code === NOTHING ? (data ?? []) : data).filter((line) => line.trim());
}

const detailRows = z.array(
  z.object({
    detRutDoc: amount.pipe(z.number().min(0).max(999_999_999)),
    detDvDoc: optionalText,
    detRznSoc: optionalText,
    detNroDoc: integer,
    detFchDoc: date,
    detFecRecepcion: optionalDate,
    detMntExe: optionalAmount,
    detMntNeto: amount,
    detMntIVA: amount,
    detMntTotal: amount,
    detMntIVANoRec: optionalAmount,
    detIVAUsoComun: optionalAmount,
    detIVARetTotal: optionalAmount,
    detIVARetParcial: optionalAmount,
    detIVANoRetenido: optionalAmount,
    detIVATerceros: optionalAmount,
    detEmisorNota: optionalText,
    totalDtoiMontoImp: optionalAmount,
    detTipoTransaccion: optionalText,
    descTipoTransaccion: optionalText,
    detLiqRutEmisor: optionalAmount,
    detLiqValComNeto: optionalAmount,
    detLiqValComExe: optionalAmount,
    detLiqValComIVA: optionalAmount,
    detIVAFueraPlazo: optionalAmount,
    detMntActFijo: optionalAmount,
    detMntIVAActFijo: optionalAmount,
    detTipoDocRef: optionalText,
    detFolioDocRef: optionalText,
    emisorAgresivo: optionalFlag,
  }),
);

/** Null where the SII withholds the list, which it does both when there is none and when it is too long. */
export function documentsOf(reply: SiiReply, book: RcvBook, type: number): RcvDocument[] | null {
  const { code, data } = readEnvelope(reply, [0, NOTHING, NOTHING_OR_TOO_MANY]);
  if (code === NOTHING_OR_TOO_MANY) return null;
  const isPurchase = book !== 'sales';
  return shaped(detailRows, code === NOTHING ? (data ?? []) : data).map((row) => {
    const stated = row.detIVARetTotal + row.detIVARetParcial;
    // On a factura de compra, or a note on one, the purchases register lists the retained IVA among the other taxes.
    const isOwnIssue = isPurchase && (type === 45 || type === 46 || row.detEmisorNota === '1');
    const amongOthers = isOwnIssue ? Math.min(row.totalDtoiMontoImp, stated || row.detMntIVA) : 0;
    return {
      // A purchase's own `detTipoDoc` is null.
      type,
      rut: rutOf(row.detRutDoc, row.detDvDoc),
      name: row.detRznSoc ?? '',
      folio: row.detNroDoc,
      date: row.detFchDoc,
      receivedOn: row.detFecRecepcion,
      exempt: row.detMntExe,
      net: row.detMntNeto,
      vat: row.detMntIVA,
      total: row.detMntTotal,
      nonRecoverableVat: row.detMntIVANoRec,
      commonUseVat: row.detIVAUsoComun,
      retainedVat: stated || amongOthers,
      partlyRetainedVat: row.detIVARetParcial,
      notRetainedVat: row.detIVANoRetenido,
      thirdPartyVat: row.detIVATerceros,
      otherTaxes: row.totalDtoiMontoImp - amongOthers,
      purchaseUse: isPurchase ? Number(row.detTipoTransaccion) || 0 : 0,
      saleCategory: isPurchase ? '' : (row.descTipoTransaccion ?? ''),
      settlementIssuer: row.detLiqRutEmisor,
      commissionNet: row.detLiqValComNeto,
      commissionExempt: row.detLiqValComExe,
      commissionVat: row.detLiqValComIVA,
      lateVat: row.detIVAFueraPlazo,
      fixedAssetNet: row.detMntActFijo,
      fixedAssetVat: row.detMntIVAActFijo,
      referenceType: Number(row.detTipoDocRef) || 0,
      referenceFolio: row.detFolioDocRef === '0' ? '' : (row.detFolioDocRef ?? ''),
      aggressiveIssuer: isPurchase ? row.emisorAgresivo : null,
    };
  });
}
