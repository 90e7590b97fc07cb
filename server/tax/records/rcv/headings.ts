// The headings of the RCV come first, then the tags of the SII's electronic books (IECV) and documents, then what
// invoicing and accounting software writes. Of several that are present, the first counts.

export const words = (text: string): string[] => text.split(' ');

/** `neto` as `Monto Neto`, `Neto`, `Total Neto`, `Monto Neto Documento`, `Neto CLP`… */
export const amounts = (stems: string): string[] =>
  words(stems).flatMap((stem) =>
    ['', 'documento', 'doc', 'clp'].flatMap((suffix) =>
      ['monto', 'mnt', '', 'total', 'valor', 'importe', 'mto', 'm'].map((prefix) => prefix + stem + suffix),
    ),
  );

/** `folio` as `Nº Folio`, `Nro. Folio`, `Número de folio`… */
export const numbered = (stems: string): string[] =>
  words(stems).flatMap((stem) => words('nro n no num numero nde node nrode numerode').map((prefix) => prefix + stem));

/** Every tax of the document in one figure, which is its IVA only when it has no other. */
export const LUMPED_TAX_HEADINGS = amounts('impuestos impuesto');

/** A column headed by a `role` alone may hold the name, but also a code or a flag. */
export const PARTY_HEADINGS = {
  issuer: {
    rut: words('rutproveedor rutemisor rutdelproveedor rutdelemisor rutprov'),
    checkDigit: words('dvproveedor dvemisor'),
    name: words('razonsocialproveedor razonsocialemisor rznsocemisor nombreproveedor nombreemisor'),
    role: words('proveedor emisor'),
  },
  receiver: {
    rut: words('rutcliente rutreceptor rutrecep rutdelcliente rutdelreceptor rutcli rutclte'),
    checkDigit: words('dvcliente dvreceptor'),
    name: words('razonsocialcliente razonsocialreceptor rznsocrecep nombrecliente nombrereceptor'),
    role: words('cliente receptor'),
  },
};

/** The counterparty's own fields have here only the headings that do not say which party it is. */
export const HEADINGS = {
  number: words('nro n no numero correlativo'),
  type: words(
    'tipodoc tpodoc tipodte codigotributario codigosii codigodte codigotipodocumento tipodocto tipodocumento tipodedocumento tdoc tipo',
  ),
  rut: words('rutcontraparte rutdoc rutclienteproveedor rut'),
  checkDigit: words('dv digitoverificador'),
  name: words(
    'razonsocial razonsocialcontraparte rznsoc nombreorazonsocial nombrerazonsocial contraparte nombre entidad',
  ),
  folio: [...words('folio foliodocumento foliodoc foliodte'), ...numbered('folio doc documento docto dte factura')],
  date: words(
    'fechadocto fechadoc fchdoc fchemidoc fchemis fechadocumento fechadeldocumento fechaemision fechadeemision fechaemisiondocumento fechafactura femision emision fecha',
  ),
  receivedOn: words('fecharecepcion fechaderecepcion fecharecepcionsii'),
  purchaseUse: words('tipocompra tipodecompra'),
  saleCategory: words('tipoventa tpotranventa'),
  settlementIssuer: words('rutemisorliquidfactura'),
  referenceType: words('tipodoctoreferencia tipodocreferencia tpodocref tipodocumentoreferencia'),
  referenceFolio: words('foliodoctoreferencia foliodocreferencia foliodocref folioref folioreferencia'),
  otherTaxCode: words(
    'codigootroimpuesto codigootroimp codotroimpconcredito codotroimp codimp codigoimpuestoadicional',
  ),
  exempt: amounts('exento exe noafecto exentoonoafecto'),
  net: amounts('neto netoafecto afecto baseimponible'),
  vat: [
    ...amounts('ivarecuperable ivarec iva iva19 ivadebito ivacredito ivadebitofiscal ivacreditofiscal ivadf ivacf'),
    ...LUMPED_TAX_HEADINGS,
  ],
  total: [...amounts('total bruto'), ...words('montodocumento totalfactura')],
  nonRecoverableVat: amounts('ivanorecuperable ivanorec ivairrecuperable'),
  commonUseVat: amounts('ivausocomun ivadeusocomun'),
  retainedWhole: amounts('ivaretenidototal ivarettotal'),
  retainedPart: amounts('ivaretenidoparcial ivaretparcial'),
  retained: amounts('ivaretenido'),
  notRetained: words('ivanoretenido'),
  thirdPartyVat: words('ivaterceros ivadeterceros'),
  commissionNet: words('netocomisionliquidfactura valcomneto'),
  commissionExempt: words('exentocomisionliquidfactura valcomexe'),
  commissionVat: words('ivacomisionliquidfactura valcomiva'),
  lateVat: words('ivafueradeplazo ivafueraplazo'),
  fixedAssetVat: words('ivaactivofijo montoivaactivofijo mntivaactivofijo'),
  fixedAssetNet: words('montonetoactivofijo netoactivofijo montoactivofijo mntactivofijo'),
  otherTax: [
    ...words('valorotroimpuesto valorotroimp montootroimpconcredito montootroimp mntimp'),
    ...amounts('otrosimpuestos otroimpuesto impuestosadicionales impuestoadicional ila'),
  ],
};

/** The SII's own words for the columns that every register has. */
export const SII_HEADINGS = new Set(
  words('rutcliente rutproveedor rutreceptor folio fechadocto montoneto montoiva montoivarecuperable montototal'),
);

/** Any of these is the folio where no other column is, unless it only counts the rows. */
export const FOLIO_STAND_INS = words('numero nro n no num documento doc factura');

/** Amounts that Sereno has no use for, but that a document's total may include. */
export const isOtherAmountHeading = (key: string): boolean =>
  /sinderecho|sincred|^tab|cigarr|vehic|envase|nofact|zonafranca|^ley18211|especific|pasaje|flete|propina/.test(key) ||
  LUMPED_TAX_HEADINGS.includes(key);

/** Its cells say yes or no. */
export const isAnnulledHeading = (key: string): boolean =>
  /^(es|doc|documento)?(anulad[oa]|nul[oa])(a|sn|sino)?$/.test(key);

export const isStateHeading = (key: string): boolean => /^(estado|situacion|vigencia)/.test(key);

export const isRemarkHeading = (key: string): boolean => /^(obs|observacion(es)?|glosa|comentarios?)$/.test(key);

const KNOWN = new Set([HEADINGS, PARTY_HEADINGS.issuer, PARTY_HEADINGS.receiver].flatMap(Object.values).flat());

export const isRegisterHeading = (key: string): boolean => KNOWN.has(key) || isAnnulledHeading(key);
