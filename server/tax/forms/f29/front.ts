import { balance, line, section, total } from '../../engine/form.ts';
import { percentOf } from '../../rounding.ts';
import {
  all,
  any,
  buyersInvoice,
  credit,
  creditNote,
  debitNote,
  exemptDocument,
  exportDocument,
  importEntry,
  inCategory,
  inRole,
  type Measure,
  none,
  ofType,
  ownExempt,
  ownSales,
  ownVat,
  purchases,
  receipt,
  sales,
  settlement,
  signed,
  voucher,
} from './measures.ts';

/** Res. Ex. 38 of 2026: what is sold for others enters code 502, and leaves through 818. */
const THIRD_PARTIES_LINE_SINCE = '2026-07';

const net: Measure = (batch) => batch.net;
const fixedAsset = inCategory('fixed-asset');
const business = inCategory('business');
const notes = [creditNote, debitNote];
/** Whatever no other line takes, so that the lines always add up to the book. */
const invoice = none(...notes, receipt, voucher, buyersInvoice, settlement);
const taxedInvoice = none(exemptDocument, exportDocument, ofType(29));
const forOthers = all(invoice, business, inRole('third-party'));
const passedOn: Measure = (batch, { period }) => (period >= THIRD_PARTIES_LINE_SINCE ? batch.thirdPartyVat : 0);
const partlyRetained = all(buyersInvoice, none(inRole('retained')));

export const debits = section('Débitos y ventas', {
  exports: line(20, 'Exportaciones', 'record', {
    count: 585,
    from: sales(
      exportDocument,
      signed((batch) => batch.net + batch.exempt),
    ),
  }),
  exemptSales: line(142, 'Ventas exentas o no gravadas del giro', 'record', {
    count: 586,
    from: sales(business, signed(ownExempt), exemptDocument),
  }),
  marginRetainedSales: line(732, 'Ventas con retención del margen', 'informative', { count: 731 }),
  otherExemptSales: line(715, 'Ventas exentas que no son del giro', 'record', {
    count: 714,
    from: sales(none(business), signed(ownExempt), exemptDocument),
  }),
  fullyRetainedSales: line(587, 'Facturas de compra recibidas con retención total', 'record', {
    count: 515,
    from: sales((batch) => batch.role === 'retained' || batch.type === 29, signed(net), none(...notes)),
  }),
  partlyRetainedSales: line(720, 'Neto de facturas de compra con retención parcial', 'record', {
    from: sales(partlyRetained, net),
  }),
  invoicesIssued: line(502, 'Débito de facturas emitidas', 'record', {
    count: 503,
    from: sales(all(invoice, business), (batch, context) => ownVat(batch) + passedOn(batch, context), taxedInvoice),
  }),
  realEstateSold: line(764, 'Débito de ventas de inmuebles', 'record', {
    count: 763,
    from: sales(all(invoice, inCategory('real-estate')), ownVat, taxedInvoice),
  }),
  otherSales: line(717, 'Débito de ventas que no son del giro', 'record', {
    count: 716,
    from: sales(
      (batch) => (debitNote(batch) ? !business(batch) : invoice(batch) && fixedAsset(batch)),
      ownVat,
      taxedInvoice,
    ),
  }),
  receipts: line(111, 'Débito de boletas', 'record', { count: 110, from: sales(receipt, ownVat) }),
  vouchers: line(759, 'Débito de comprobantes de pago electrónico', 'record', {
    count: 758,
    from: sales(voucher, ownVat),
  }),
  debitNotesIssued: line(513, 'Notas de débito emitidas', 'record', {
    count: 512,
    from: sales(all(debitNote, business), ownVat),
  }),
  creditNotesIssued: line(510, 'Notas de crédito emitidas', 'record', {
    count: 509,
    from: sales(all(creditNote, business), ownVat, none(exportDocument)),
  }),
  tillCreditNotes: line(709, 'Notas de crédito de vales de máquinas', 'record', { count: 708 }),
  otherCreditNotes: line(734, 'Notas de crédito de ventas que no son del giro', 'record', {
    count: 733,
    from: sales(all(creditNote, none(business)), ownVat, none(exportDocument)),
  }),
  partlyRetainedDebit: line(517, 'Débito con retención parcial', 'record', {
    count: 516,
    from: sales(buyersInvoice, ownVat, partlyRetained),
  }),
  settlements: line(501, 'Débito de liquidaciones-factura', 'record', { count: 500, from: sales(settlement, ownVat) }),
  settlementsIssued: line(818, 'Liquidaciones emitidas: IVA de terceros', 'record', {
    count: 817,
    since: THIRD_PARTIES_LINE_SINCE,
    from: sales(forOthers, passedOn),
  }),
  excessRefunds: line(154, 'Devoluciones excesivas del art. 27 bis', 'nothing'),
  exemptRestitution: line(518, 'Restitución del art. 27 bis por ventas exentas', 'nothing'),
  stampTaxRepaid: line(713, 'Reintegro de timbres y arriendos esporádicos', 'nothing'),
  dieselDebit: line(741, 'Impuesto al diésel agregado al débito', 'nothing'),
  dieselDebitVolume: line(738, 'Diésel agregado al débito (m³)', 'informative', { unit: 'volume' }),
  dieselDebitBase: line(739, 'Diésel agregado al débito: componente base', 'informative'),
  dieselDebitVariable: line(740, 'Diésel agregado al débito: componente variable', 'informative'),
  reliefRestitution: line(791, 'Restitución de la Ley 21.256', 'nothing'),
  totalDebits: total(538, 'Total de débitos', {
    adds: [502, 764, 717, 111, 759, 513, 517, 501, 154, 518, 713, 741, 791],
    subtracts: [510, 709, 734, 818],
  }),
});

const purchase = none(...notes, importEntry);
const withCredit = none(inRole('no-credit'), (batch) => batch.vat + batch.commonUseVat === 0);
const mixedIn: Measure = (batch, { takesCredit }) => (takesCredit ? batch.mixedInVat : 0);
const creditOfItsCategory: Measure = (batch, context) => credit(batch, context) - mixedIn(batch, context);
const bought = (category: Parameters<typeof inCategory>[0]) =>
  purchases(all(purchase, inCategory(category)), creditOfItsCategory, withCredit);
const electronic = ofType(33, 43, 46, 56, 61);

export const credits = section('Créditos y compras', {
  electronicCredit: line(511, 'IVA de documentos electrónicos con derecho a crédito', 'record', {
    from: purchases(electronic, signed(credit)),
  }),
  electronicNoCredit: line(514, 'IVA de documentos electrónicos sin derecho a crédito', 'record', {
    from: purchases(
      electronic,
      signed((batch, context) => batch.vat + batch.commonUseVat + batch.nonRecoverableVat - credit(batch, context)),
    ),
  }),
  noCreditPurchases: line(521, 'Compras internas sin derecho a crédito', 'record', {
    count: 564,
    from: purchases(all(inRole('no-credit'), none(importEntry, exemptDocument)), signed(net)),
  }),
  noCreditImports: line(560, 'Importaciones sin derecho a crédito', 'record', {
    count: 566,
    from: purchases(all(inRole('no-credit'), importEntry), net),
  }),
  exemptPurchases: line(562, 'Compras exentas o no gravadas', 'record', {
    count: 584,
    from: purchases(
      any,
      signed((batch) => batch.exempt + (exemptDocument(batch) ? batch.net : 0)),
      exemptDocument,
    ),
  }),
  invoicesReceived: line(520, 'Crédito de facturas del giro', 'record', {
    count: 519,
    from: purchases(
      purchase,
      (batch, context) => (business(batch) ? credit : mixedIn)(batch, context),
      all(business, withCredit),
    ),
  }),
  supermarkets: line(762, 'Crédito de supermercados', 'record', { count: 761, from: bought('supermarket') }),
  realEstateBought: line(766, 'Crédito de bienes raíces', 'record', { count: 765, from: bought('real-estate') }),
  fixedAssets: line(525, 'Crédito de activo fijo', 'record', { count: 524, from: bought('fixed-asset') }),
  creditNotesReceived: line(528, 'Notas de crédito recibidas', 'record', {
    count: 527,
    from: purchases(creditNote, credit, withCredit),
  }),
  debitNotesReceived: line(532, 'Notas de débito recibidas', 'record', {
    count: 531,
    from: purchases(debitNote, credit, withCredit),
  }),
  imports: line(535, 'Crédito de importaciones del giro', 'record', {
    count: 534,
    from: purchases(all(importEntry, none(fixedAsset)), credit, withCredit),
  }),
  importedAssets: line(553, 'Crédito de importaciones de activo fijo', 'record', {
    count: 536,
    from: purchases(all(importEntry, fixedAsset), credit, withCredit),
  }),
  carriedIn: line(504, 'Remanente del mes anterior', 'previous', { carriedFrom: 77, indexed: 'utm' }),
  exportersRefund: line(593, 'Devolución solicitada como exportador', 'nothing'),
  fixedAssetRefund: line(594, 'Devolución solicitada por el art. 27 bis', 'nothing'),
  fixedAssetSetOff: line(592, 'Certificado de imputación del art. 27 bis', 'nothing'),
  changeOfSubjectRefund: line(539, 'Devolución solicitada por cambio de sujeto', 'nothing'),
  generatorsRefund: line(718, 'Devolución solicitada por generadoras eléctricas', 'nothing'),
  carriedCreditRefund: line(790, 'Reembolso de remanente solicitado', 'nothing'),
  exportersRefundRepaid: line(164, 'Reintegro de devolución indebida a exportadores', 'nothing'),
  offRoadDiesel: line(127, 'Recuperación del impuesto al diésel', 'record'),
  offRoadDieselVolume: line(730, 'Diésel recuperado (m³)', 'informative', { unit: 'volume' }),
  offRoadDieselBase: line(742, 'Diésel recuperado: componente base', 'informative'),
  offRoadDieselVariable: line(743, 'Diésel recuperado: componente variable', 'informative'),
  hauliersDiesel: line(544, 'Recuperación del diésel de transportistas de carga', 'record'),
  hauliersDieselVolume: line(729, 'Diésel de transportistas (m³)', 'informative', { unit: 'volume' }),
  hauliersDieselBase: line(744, 'Diésel de transportistas: componente base', 'informative'),
  hauliersDieselVariable: line(745, 'Diésel de transportistas: componente variable', 'informative'),
  freeZoneCredit: line(523, 'Crédito de zona franca de extensión', 'nothing'),
  stampTaxCredit: line(712, 'Crédito por impuesto de timbres', 'nothing'),
  fundInvestorsCredit: line(757, 'IVA restituido a aportantes sin residencia', 'nothing'),
  totalCredits: total(537, 'Total de créditos', {
    adds: [520, 762, 766, 525, 532, 535, 553, 504, 164, 127, 544, 523, 712, 757],
    subtracts: [528, 593, 594, 592, 539, 718, 790],
  }),
});

export const result = section('IVA del mes', {
  carriedOut: balance(77, 'Remanente para el mes siguiente', { adds: [537], subtracts: [538] }),
  postpones: line(756, 'Posterga el pago del IVA', 'informative', { unit: 'tick' }),
  // All of the month's IVA is postponed, or none (SII FAQ 001.130.6628).
  postponed: line(755, 'IVA postergado', 'terms', { formula: (at) => (at(756) ? Math.max(0, at(538) - at(537)) : 0) }),
  vatDue: balance(89, 'IVA determinado', { adds: [538], subtracts: [537, 755] }),
  reliefInstalment: line(775, 'Cuota de IVA postergado, Ley 21.207', 'nothing'),
  decreeInstalment: line(780, 'Cuota de IVA postergado, decretos 420 y 997', 'nothing'),
  postponedInstalment: line(783, 'Cuota de IVA ya postergado, Ley 20.780', 'nothing'),
  postponedReliefInstalment: line(785, 'Cuota de IVA ya postergado, Ley 21.207', 'nothing'),
  importsInstalment: line(787, 'Cuota de IVA postergado en importaciones', 'nothing'),
  simplifiedInstalment: line(789, 'Cuota de IVA postergado, régimen simplificado', 'nothing'),
  insolvencyRestitution: line(760, 'Restitución del art. 27 ter', 'nothing'),
  insolvencySetOff: line(767, 'Certificado de imputación del art. 27 ter', 'nothing'),
});

export const withholdings = section('Retenciones', {
  capitalWithheld: line(50, 'Retención sobre capitales mobiliarios', 'nothing'),
  wageDonationCredit: line(751, 'Crédito por donaciones contra el impuesto único', 'nothing'),
  wageReconstructionCredit: line(735, 'Crédito por donaciones para la reconstrucción', 'nothing'),
  wagesWithheld: line(48, 'Impuesto único de los trabajadores', 'report'),
  feesWithheld: line(151, 'Retención sobre honorarios', 'report'),
  directorsWithheld: line(153, 'Retención a directores', 'nothing'),
  wagesLoanWithheld: line(49, 'Retención del 3% sobre sueldos, préstamo solidario', 'report'),
  feesLoanWithheld: line(155, 'Retención del 3% sobre honorarios, préstamo solidario', 'report'),
  newsVendorsWithheld: line(54, 'Retención a suplementeros', 'nothing'),
  mineralsWithheld: line(56, 'Retención por compra de minerales', 'nothing'),
  insuranceWithheld: line(588, 'Retención sobre seguros dotales', 'nothing'),
  savingsWithheld: line(589, 'Retención sobre retiros de APV', 'nothing'),
});

export const advancePayments = section('Pagos provisionales (PPM)', {
  ppmSuspended: line(750, 'Suspende el PPM', 'nothing', { unit: 'tick' }),
  ppmLoss: line(30, 'Pérdida que suspende el PPM', 'nothing'),
  ppmBase: line(563, 'Base imponible del PPM', 'record', { from: sales(any, signed(ownSales)) }),
  ppmRate: line(115, 'Tasa de PPM (%)', 'previous', { unit: 'percent' }),
  ppmCredit: line(68, 'Crédito o tope de suspensión del PPM', 'nothing'),
  ppm: line(62, 'PPM determinado', 'terms', {
    formula: (at) => (at(30) || (at(750) && !at(68)) ? 0 : Math.max(0, percentOf(at(563), at(115)) - at(68))),
  }),
  ppmLoan: line(156, 'PPM adicional del 3%, préstamo solidario', 'nothing'),
  minersLoss: line(565, 'Pérdida de mineros', 'nothing'),
  minersBase: line(120, 'Base del PPM de mineros', 'informative'),
  minersRate: line(542, 'Tasa del PPM de mineros (%)', 'informative', { unit: 'percent' }),
  minersCredit: line(122, 'Crédito del PPM de mineros', 'nothing'),
  minersPpm: line(123, 'PPM de mineros', 'nothing'),
  mineOperatorsLoss: line(700, 'Pérdida de explotadores mineros', 'nothing'),
  mineOperatorsBase: line(701, 'Base del PPM de explotadores mineros', 'informative'),
  mineOperatorsRate: line(702, 'Tasa del PPM de explotadores mineros (%)', 'informative', { unit: 'percent' }),
  mineOperatorsCredit: line(711, 'Crédito del PPM de explotadores mineros', 'nothing'),
  mineOperatorsPpm: line(703, 'PPM de explotadores mineros', 'nothing'),
  royaltyLoss: line(806, 'Pérdida del royalty minero', 'nothing'),
  royaltyBase: line(807, 'Base del PPM del royalty', 'informative'),
  royaltyRate: line(808, 'Tasa del PPM del royalty (%)', 'informative', { unit: 'percent' }),
  royaltyCredit: line(809, 'Crédito del PPM del royalty', 'nothing'),
  royaltyPpm: line(810, 'PPM del royalty minero', 'nothing'),
  hauliersPpm: line(66, 'PPM de transportistas con renta presunta', 'nothing'),
  trainingOfMonth: line(721, 'Crédito por capacitación del mes', 'informative'),
  trainingCarriedIn: line(722, 'Crédito por capacitación del mes anterior', 'previous', {
    carriedFrom: 724,
    indexed: 'ipc',
    endsWithYear: true,
  }),
  trainingCredit: line(723, 'Crédito por capacitación imputado', 'nothing', {
    formula: (at) => Math.min(at(721) + at(722), at(62) + at(123) + at(703) + at(66)),
  }),
  trainingCarriedOut: balance(724, 'Crédito por capacitación para el mes siguiente', {
    adds: [721, 722],
    subtracts: [723],
  }),
  ownFeesPpm: line(152, 'PPM de segunda categoría', 'report'),
  ownFeesLoan: line(157, 'PPM adicional del 3% de segunda categoría', 'report'),
  workshopsPpm: line(70, 'PPM de talleres artesanales', 'nothing'),
  provisionalIncome: line(776, 'Renta líquida provisional', 'informative'),
  subtotal: total(595, 'Subtotal del anverso', {
    adds: [
      89, 775, 780, 783, 785, 787, 789, 760, 50, 48, 151, 153, 49, 155, 54, 56, 588, 589, 62, 156, 123, 703, 810, 66,
      152, 157, 70,
    ],
    subtracts: [767, 723],
  }),
});
