/** What the words around a number say that it is. */
export type Label = 'rut' | 'other' | null;

const RUT = String.raw`r\.?\s?u\.?\s?[tn]\.?|rol [uú]nico (?:tributario|nacional)|c[eé]dula`;
const NUMBER_SIGN = String.raw`n\.?\s?[°º]|nro|n[uú]m(?:ero)?|#`;
const PARTY = 'titular|emisor|receptor|proveedor|cliente|contribuyente|empresa|representante|socio';
const OTHER =
  'folios?|fonos?|tel(?:[eé]fonos?)?|cel(?:ular)?|m[oó]vil|fax|anexo|whatsapp|cuenta|cta|rol|c[oó]d(?:igo)?|serie|' +
  'orden|oc|ref(?:erencia)?|montos?|total(?:es)?|neto|exento|iva|saldo|valor|precio|cantidad|fecha|per[ií]odo|' +
  'resoluci[oó]n|expediente|solicitud|operaci[oó]n|transacci[oó]n|comprobante|p[oó]liza|lote|ticket|sku|isbn|rango';
/** Often printed right before a RUT, so they label a number only with a number sign, or in a header. */
const DOCUMENT = 'facturas?|boletas?|gu[ií]as?|doc(?:umento|to)?s?|notas?|giros?|casos?';
const QUALIFIER =
  'de|del|la|al|a|contacto|corriente|vista|bancaria|compra|pago|pagar|postal|interno|aval[uú]o|fijo|ayuda|' +
  `atenci[oó]n|seguimiento|verificaci[oó]n|barras?|exenta|ex|${DOCUMENT}|${NUMBER_SIGN}`;

const word = (words: string) => String.raw`(?<!\p{L})(?:${words})(?!\p{L})`;
const ending = (pattern: string) => new RegExp(String.raw`${pattern}[\s:.=(-]*$`, 'iu');

const ENDS_AS_RUT = ending(String.raw`${word(RUT)}(?:[\s/-]+[\p{L}°º.]+){0,3}`);
const ENDS_AS_OTHER = ending(
  String.raw`(?:${word(OTHER)}(?:[\s.]+(?:${QUALIFIER})){0,3}|${word(DOCUMENT)}[\p{L} ]{0,14}(?:${NUMBER_SIGN})|` +
    String.raw`(?:${NUMBER_SIGN})[\s.]*(?:de )?(?:${DOCUMENT}))`,
);
const ENDS_AS_MONEY = /(?:[$€]|\b(?:CLP|USD|UF|UTM))\s*-?\s*$/;
const ENDS_AS_DIALLING_CODE = /(?:\+\s?\d{2,3}|\(\+?\d{1,3}\)|\b56\s\d)[\d\s()-]{0,5}$/;

const NAMES_RUT = new RegExp(word(RUT), 'iu');
const NAMES_PARTY_OR_OTHER = new RegExp(`(${word(PARTY)})|${word(`${OTHER}|${DOCUMENT}`)}|\\$`, 'iu');

/** For the text that leads up to a number. */
export function labelEnding(text: string): Label {
  if (ENDS_AS_MONEY.test(text) || ENDS_AS_DIALLING_CODE.test(text)) return 'other';
  const other = ENDS_AS_OTHER.exec(text);
  const rut = ENDS_AS_RUT.exec(text);
  if (rut && (!other || rut.index >= other.index)) return 'rut';
  return other ? 'other' : null;
}

/** For a column's header, or what a field is called. "Teléfono cliente" is a telephone; "Titular cuenta" is not. */
export function labelNaming(text: string): Label {
  if (NAMES_RUT.test(text)) return 'rut';
  const first = NAMES_PARTY_OR_OTHER.exec(text);
  return first && !first[1] ? 'other' : null;
}

export const withoutRutLabel = (text: string): string => text.replace(ENDS_AS_RUT, '');
