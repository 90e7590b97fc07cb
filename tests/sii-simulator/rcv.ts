import { gzipSync } from 'node:zlib';
import { type InventedDocument, registerCsv, totalsByType } from '../../server/tax/invented/index.ts';
import type { DocumentRow } from '../../server/tax/records/rcv/document-rows.ts';
import { dayFirst, file, json, page } from './answers.ts';
import type { Answer, SimulatedTaxpayer, World } from './model.ts';

const NAMESPACE = 'cl.sii.sdi.lob.diii.consdcv.data.api.interfaces.FacadeService';
const PURCHASE_BOOKS = {
  REGISTRO: 'purchases',
  PENDIENTE: 'purchases-pending',
  RECLAMADO: 'purchases-claimed',
  NO_INCLUIR: 'purchases-excluded',
};
const POLLS_UNTIL_READY = 2;

export const EMPTY_OR_TOO_MANY = 'No es posible realizar esta consulta, no hay documentos o debe ser de forma diferida';

export const registerOf = (data) => ({
  rut: `${data.rutEmisor}-${data.dvEmisor}`,
  period: String(data.ptributario).replace(/^\d{4}/, '$&-'),
  book: data.operacion === 'VENTA' ? 'sales' : PURCHASE_BOOKS[data.estadoContab],
});

/** Like the SII's, it echoes the request's `metaData`, token included. */
export const envelope = (metaData, code: number, data: unknown = null, message: string = null, extra = {}) =>
  json({
    data,
    ...extra,
    metaData: { ...metaData, info: null, errors: null },
    respEstado: { codRespuesta: code, msgeRespuesta: message, codError: null },
  });

const monthOf = (taxpayer: SimulatedTaxpayer, period: string) =>
  taxpayer.months.find((month) => month.period === period);

const documentsOf = (taxpayer: SimulatedTaxpayer, period: string, book: string): InventedDocument[] =>
  monthOf(taxpayer, period)?.books[book] ?? [];

const summaryRow = (hasDetail: boolean) => (totals) => ({
  rsmnTipoDocInteger: totals.type,
  dcvTipoIngresoDoc: hasDetail ? 'DET_ELE' : 'RESUMEN',
  rsmnLink: hasDetail,
  rsmnTotDoc: totals.count,
  rsmnMntExe: totals.exempt,
  rsmnMntNeto: totals.net,
  rsmnMntIVA: totals.vat,
  rsmnMntIVANoRec: 0,
  rsmnIVAUsoComun: 0,
  rsmnMntTotal: totals.total,
});

const detailRow = (document: InventedDocument & Partial<DocumentRow>, isSale: boolean, aggressive: string[]) => ({
  detTipoDoc: isSale ? document.type : null,
  detRutDoc: Number.parseInt(document.rut, 10),
  detDvDoc: document.rut.at(-1),
  detRznSoc: document.name,
  detNroDoc: document.folio,
  detFchDoc: dayFirst(document.date),
  detFecRecepcion: `${dayFirst(document.receivedOn)} 11:20:00`,
  detMntExe: document.exempt,
  detMntNeto: document.net,
  detMntIVA: document.vat,
  detMntTotal: document.total,
  detMntIVANoRec: isSale ? null : (document.nonRecoverableVat ?? 0),
  detIVAUsoComun: isSale ? null : (document.commonUseVat ?? 0),
  detIVARetTotal: isSale ? (document.retainedVat ?? 0) : null,
  detIVARetParcial: isSale ? 0 : null,
  detTipoDocRef: isSale ? document.referenceType : 0,
  detFolioDocRef: (isSale && Number(document.referenceFolio)) || null,
  detTipoTransaccion: isSale ? null : 1,
  totalDtoiMontoImp: (document.otherTaxes ?? 0) + (isSale ? 0 : (document.retainedVat ?? 0)),
  emisorAgresivo: !isSale && aggressive.includes(document.rut),
});

function deferredJobs(world: World, key, type: number, start: boolean) {
  if (start) world.deferred.push({ id: 7000 + world.deferred.length, ...key, type, polls: 0 });
  const jobs = world.deferred.filter(
    (job) => job.rut === key.rut && job.period === key.period && job.book === key.book,
  );
  return jobs.map((job) => {
    const ready = !start && ++job.polls >= POLLS_UNTIL_READY;
    return {
      caId: job.id,
      caEstado: ready ? 'TERMINADO' : start ? 'CREADO' : 'EN PROCESO',
      caIdBLOB: ready ? `blob-${job.id}` : 'SIN-BLOB',
      caPeriodo: Number(job.period.replace('-', '')),
      caTipoDoc: job.type,
    };
  });
}

/** A gzipped Latin-1 CSV of one type, with no `Tipo Doc` column. */
export function deferredFile(
  world: World,
  holder: SimulatedTaxpayer,
  [blob, holderBody, ownerBody, id]: string[],
): Answer {
  const job = world.deferred.find((other) => other.id === Number(id) && blob === `blob-${id}`);
  if (!job?.rut.startsWith(`${ownerBody}-`) || !holder.rut.startsWith(`${holderBody}-`))
    return page('Sin archivo.', 404);
  const documents = documentsOf(world.taxpayers.get(job.rut), job.period, job.book).filter(
    ({ type }) => type === job.type,
  );
  const csv = registerCsv(job.book as 'sales', documents).replace(/^([^;\n]*);[^;\n]*/gm, '$1');
  return file('application/octet-stream', gzipSync(Buffer.from(csv, 'latin1')));
}

export function rcv(world: World, holder: SimulatedTaxpayer, method: string, { metaData, data }): Answer {
  const reply = (...args: [number, unknown?, string?, object?]) => envelope(metaData, ...args);
  if (metaData?.namespace !== `${NAMESPACE}/${method}`) return page('Solicitud incorrecta.', 400);
  const allowed = [holder.rut, ...(holder.represents ?? [])];
  if (method === 'getDcvEmpresasAutorizadas')
    return reply(
      0,
      allowed.map((rut) => ({ usrEmpRut: Number.parseInt(rut, 10), usrEmpDv: rut.at(-1), usrEmpRutDv: rut })),
    );

  const key = registerOf(data);
  const { period, book } = key;
  if (!allowed.includes(key.rut)) return reply(2, null, 'El usuario no está autorizado para consultar este RUT');
  if (period < '2017-05') return reply(99, null, 'Periodo consultado no válido, debe ser mayor igual a 201705');
  const taxpayer = world.taxpayers.get(key.rut);
  const documents = documentsOf(taxpayer, period, book);
  const { emptyCode, summaryMarks, exportCall, detailLimit } = world.switches;
  const aggressive = taxpayer.aggressiveSuppliers ?? [];

  if (method === 'getResumen') {
    const receipts = book === 'sales' ? (monthOf(taxpayer, period)?.receipts ?? []) : [];
    const rows = [...totalsByType(documents).map(summaryRow(true)), ...receipts.map(summaryRow(false))];
    if (rows.length === 0) return reply(emptyCode, null, emptyCode === 99 ? EMPTY_OR_TOO_MANY : null);
    return reply(0, rows, null, {
      totDocRes: rows.reduce((sum, row) => sum + row.rsmnTotDoc, 0),
      tieneEmisorAgresivo: summaryMarks
        ? book !== 'sales' && documents.some(({ rut }) => aggressive.includes(rut))
        : null,
    });
  }
  const type = Number(data.codTipoDoc);
  if (method === 'getCtrlAsync') return reply(data.generaCtrl ? 0 : 1, deferredJobs(world, key, type, data.generaCtrl));
  const detail = book === 'sales' ? 'getDetalleVenta' : 'getDetalleCompra';
  if (method !== detail && !(exportCall && method === `${detail}Export`)) return page('No existe.', 404);
  if (data.tokenRecaptcha !== 't-o-k-e-n-web') return reply(2, null, 'Error al validar el captcha');
  if (method !== detail) {
    if (data.codTipoDoc !== 0 || !data.accionRecaptcha.startsWith('RCV_DDET'))
      return reply(2, null, 'Error en la consulta');
    if (documents.length === 0) return reply(3);
    if (documents.length > detailLimit) return reply(99, null, EMPTY_OR_TOO_MANY);
    return reply(0, (taxpayer.csvs?.[`${period} ${book}`] ?? registerCsv(book, documents)).trimEnd().split(/\r?\n/));
  }
  const ofType = documents.filter((document) => document.type === type);
  if (ofType.length === 0 || ofType.length > detailLimit) return reply(99, null, EMPTY_OR_TOO_MANY);
  return reply(
    0,
    ofType.map((document) => detailRow(document, book === 'sales', aggressive)),
  );
}
