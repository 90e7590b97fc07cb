import { balance, line, section, sumTerms, total } from '../../engine/form.ts';
import { creditNote, debitNote, type Measure, none, ofType, purchases, sales, type Test, taxIn } from './measures.ts';

/** The SII's codes of other taxes, as the registers list them. */
export const TAX_CODES = { ila: [24, 25, 26, 27, 271], advance: [17, 18, 19], diesel: [28] } as const;

export const specialTaxes = section('Régimen simplificado y artículos suntuarios', {
  simplifiedSales: line(529, 'Ventas del régimen simplificado', 'informative'),
  simplifiedCredit: line(530, 'Crédito del régimen simplificado', 'informative'),
  simplifiedVat: line(409, 'IVA del régimen simplificado', 'nothing'),
  luxury: line(522, 'Impuesto a suntuarios del 15%', 'record', { from: taxIn(sales, [44]) }),
  pyrotechnics: line(526, 'Impuesto a suntuarios del 50%', 'record', { from: taxIn(sales, [45]) }),
  jewelleryDebit: line(113, 'Débito por joyas y pieles', 'record', { from: taxIn(sales, [23]) }),
  jewelleryCredit: line(28, 'Crédito por joyas y pieles', 'nothing'),
  jewelleryRefund: line(548, 'Devolución a exportadores de joyas y pieles', 'nothing'),
  jewelleryCarriedIn: line(540, 'Remanente de joyas y pieles del mes anterior', 'previous', {
    carriedFrom: 549,
    indexed: 'utm',
  }),
  jewelleryRefundAdded: line(541, 'Devolución de joyas y pieles agregada', 'nothing'),
  jewelleryCarriedOut: balance(549, 'Remanente de joyas y pieles', { adds: [28, 548, 540], subtracts: [113, 541] }),
  jewelleryDue: balance(550, 'Impuesto a joyas y pieles', { adds: [113, 541], subtracts: [28, 548, 540] }),
});

const invoice = none(creditNote, debitNote);
const unsigned = (measure: Measure) => measure;
const usable =
  (measure: Measure): Measure =>
  (batch, context) =>
    context.chargesIla ? measure(batch, context) : 0;
const charged = (codes: readonly number[], test: Test = invoice) => ({ from: taxIn(sales, codes, test, unsigned) });
const paid = (codes: readonly number[], test: Test = invoice) => ({ from: taxIn(purchases, codes, test, usable) });

export const additionalTax = section('Impuesto adicional a las bebidas (ILA)', {
  spiritsDebit: line(577, 'ILA de piscos y licores vendidos', 'record', charged([24])),
  wineDebit: line(32, 'ILA de vinos vendidos', 'record', charged([25])),
  beerDebit: line(150, 'ILA de cervezas vendidas', 'record', charged([26])),
  softDrinksDebit: line(146, 'ILA de bebidas analcohólicas vendidas', 'record', charged([27])),
  sugaryDrinksDebit: line(752, 'ILA de bebidas azucaradas vendidas', 'record', charged([271])),
  ilaDebitNotesIssued: line(545, 'ILA de notas de débito emitidas', 'record', charged(TAX_CODES.ila, debitNote)),
  ilaCreditNotesIssued: line(546, 'ILA de notas de crédito emitidas', 'record', charged(TAX_CODES.ila, creditNote)),
  ilaTillCreditNotes: line(710, 'ILA de notas de crédito de vales de máquinas', 'record'),
  ilaDebits: total(602, 'Total de débitos de ILA', { adds: [577, 32, 150, 146, 752, 545], subtracts: [546, 710] }),
  spiritsPaid: line(575, 'ILA recargado en piscos y licores', 'record', paid([24])),
  spiritsCredit: line(576, 'Crédito de ILA de piscos y licores', 'record', paid([24])),
  winePaid: line(574, 'ILA recargado en vinos', 'record', paid([25])),
  wineCredit: line(33, 'Crédito de ILA de vinos', 'record', paid([25])),
  beerPaid: line(580, 'ILA recargado en cervezas', 'record', paid([26])),
  beerCredit: line(149, 'Crédito de ILA de cervezas', 'record', paid([26])),
  softDrinksPaid: line(582, 'ILA recargado en bebidas analcohólicas', 'record', paid([27])),
  softDrinksCredit: line(85, 'Crédito de ILA de bebidas analcohólicas', 'record', paid([27])),
  sugaryDrinksPaid: line(753, 'ILA recargado en bebidas azucaradas', 'record', paid([271])),
  sugaryDrinksCredit: line(754, 'Crédito de ILA de bebidas azucaradas', 'record', paid([271])),
  ilaDebitNotesReceived: line(551, 'ILA de notas de débito recibidas', 'record', paid(TAX_CODES.ila, debitNote)),
  ilaCreditNotesReceived: line(559, 'ILA de notas de crédito recibidas', 'record', paid(TAX_CODES.ila, creditNote)),
  ilaCarriedIn: line(508, 'Remanente de ILA del mes anterior', 'previous', { carriedFrom: 507, indexed: 'utm' }),
  ilaRefund: line(533, 'Devolución de ILA a exportadores', 'nothing'),
  ilaRefundRepaid: line(552, 'Reintegro de devolución de ILA', 'nothing'),
  ilaCredits: total(
    603,
    'Total de créditos de ILA',
    { adds: [576, 33, 149, 85, 754, 551, 508, 552], subtracts: [559, 533] },
    { backing: 'record' },
  ),
  ilaCarriedOut: balance(507, 'Remanente de ILA para el mes siguiente', { adds: [603], subtracts: [602] }),
  ilaDue: balance(506, 'ILA determinado', { adds: [602], subtracts: [603] }),
});

const retaining = ofType(45, 46, 55, 56);

export const changeOfSubject = section('Cambio de sujeto', {
  advancePaid: line(556, 'IVA anticipado del mes', 'record', { from: taxIn(purchases, TAX_CODES.advance) }),
  advanceCarriedIn: line(557, 'Anticipo del mes anterior', 'previous', { carriedFrom: 573 }),
  advanceRefunded: line(558, 'Devolución de anticipo del mes anterior', 'nothing'),
  advanceAvailable: total(543, 'Total de anticipo', { adds: [556, 557], subtracts: [558] }, { moves: -1 }),
  advanceCarriedOut: balance(573, 'Anticipo para el mes siguiente', { adds: [543], subtracts: [598] }),
  advanceUsed: line(598, 'Anticipo imputado', 'terms', { formula: (at) => Math.max(0, Math.min(at(543), at(89))) }),
  fullyRetained: line(39, 'IVA retenido total a terceros', 'record', {
    from: purchases(retaining, (batch) => batch.retainedVat - batch.partlyRetainedVat),
  }),
  partlyRetained: line(554, 'IVA retenido parcial a terceros', 'record', {
    from: purchases(retaining, (batch) => batch.partlyRetainedVat),
  }),
  retainedOnCreditNotes: line(736, 'IVA retenido en notas de crédito emitidas', 'record', {
    from: purchases(creditNote, (batch) => batch.retainedVat),
  }),
  marginRetained: line(597, 'Retención del margen de comercialización', 'record', { from: taxIn(sales, [14]) }),
  advanceCharged: line(555, 'IVA anticipado cobrado a clientes', 'record', { from: taxIn(sales, TAX_CODES.advance) }),
  retainedDue: total(596, 'Total de IVA retenido', { adds: [39, 554, 597, 555], subtracts: [736] }),
  specialRetained: line(100, 'IVA retenido en cambio de sujeto especial', 'nothing'),
  specialRetainedNotes: line(101, 'Notas de crédito en cambio de sujeto especial', 'nothing'),
  specialCarriedIn: line(102, 'Remanente anterior de cambio de sujeto especial', 'previous', {
    carriedFrom: 104,
    indexed: 'face',
  }),
  specialCarriedOut: balance(104, 'Remanente de cambio de sujeto especial', { adds: [101, 102], subtracts: [100] }),
  specialDue: balance(103, 'IVA de cambio de sujeto especial', { adds: [100], subtracts: [101, 102] }),
  remoteSales: line(811, 'IVA de ventas remotas de bienes', 'nothing'),
  remoteReversals: line(812, 'Reversas de ventas remotas', 'nothing'),
  remoteCarriedIn: line(813, 'Remanente anterior de ventas remotas', 'previous', { carriedFrom: 815, indexed: 'face' }),
  remoteCarriedOut: balance(815, 'Remanente de ventas remotas', { adds: [812, 813], subtracts: [811] }),
  remoteDue: balance(814, 'IVA determinado de ventas remotas', { adds: [811], subtracts: [812, 813] }),
  streetMarkets: line(816, 'Impuesto de ferias libres', 'nothing'),
});

/** In the order in which the form sets them against the tax. */
const SPECIAL_TOTALS = [727, 706, 570, 571, 590, 770];

/** What is left of a special credit once the tax is paid, those before it being used first. */
const leftOver = (code: number, name: string, available: number) =>
  line(code, `Remanente de ${name}`, 'terms', {
    formula(at) {
      const later = sumTerms({ adds: SPECIAL_TOTALS.slice(SPECIAL_TOTALS.indexOf(available) + 1) }, at);
      return Math.min(at(available), Math.max(0, -at(547) - later));
    },
  });

export const specialCredits = section('Créditos especiales', {
  solarCredit: line(725, 'Crédito por sistemas solares', 'nothing'),
  solarCarriedIn: line(737, 'Remanente anterior de sistemas solares', 'previous', { carriedFrom: 728 }),
  solarAvailable: total(727, 'Total del crédito por sistemas solares', { adds: [725, 737] }),
  solarCarriedOut: leftOver(728, 'sistemas solares', 727),
  waterCredit: line(704, 'Crédito por patentes de agua', 'nothing'),
  waterCarriedIn: line(705, 'Remanente anterior de patentes de agua', 'previous', { carriedFrom: 707 }),
  waterAvailable: total(706, 'Total del crédito por patentes de agua', { adds: [704, 705] }),
  waterCarriedOut: leftOver(707, 'patentes de agua', 706),
  contributionCredit: line(160, 'Crédito por cotización de la Ley 18.566', 'nothing'),
  contributionCarriedIn: line(161, 'Remanente anterior de cotización de la Ley 18.566', 'previous', {
    carriedFrom: 73,
  }),
  contributionAvailable: total(570, 'Total del crédito por cotización de la Ley 18.566', { adds: [160, 161] }),
  contributionCarriedOut: leftOver(73, 'cotización de la Ley 18.566', 570),
  buildersCredit: line(126, 'Crédito por empresas constructoras', 'nothing'),
  buildersCarriedIn: line(128, 'Remanente anterior de empresas constructoras', 'previous', {
    carriedFrom: 130,
    indexed: 'utm',
    endsWithYear: true,
  }),
  buildersAvailable: total(571, 'Total del crédito por empresas constructoras', { adds: [126, 128] }),
  buildersCarriedOut: leftOver(130, 'empresas constructoras', 571),
  tollsCredit: line(572, 'Crédito por peajes', 'nothing'),
  tollsCarriedIn: line(568, 'Remanente anterior de peajes', 'previous', { carriedFrom: 591 }),
  tollsAvailable: total(590, 'Total del crédito por peajes', { adds: [572, 568] }),
  tollsCarriedOut: leftOver(591, 'peajes', 590),
  traceabilityCredit: line(768, 'Crédito por trazabilidad', 'nothing'),
  traceabilityCarriedIn: line(769, 'Remanente anterior de trazabilidad', 'previous', { carriedFrom: 771 }),
  traceabilityAvailable: total(770, 'Total del crédito por trazabilidad', { adds: [768, 769] }),
  traceabilityCarriedOut: leftOver(771, 'trazabilidad', 770),
});

export const payment = section('Total a pagar', {
  totalDetermined: total(547, 'Total determinado', {
    adds: [595, 409, 522, 526, 550, 506, 596, 103, 814, 816],
    subtracts: [598, ...SPECIAL_TOTALS],
  }),
  toPay: balance(91, 'Total a pagar dentro del plazo', { adds: [547] }, { moves: 1 }),
  indexation: line(92, 'Reajuste por IPC', 'informative'),
  interestAndFines: line(93, 'Intereses y multas', 'informative'),
  waivedShare: line(60, 'Condonación (%)', 'informative', { unit: 'percent' }),
  waived: line(795, 'Condonación', 'informative'),
  toPayLate: total(94, 'Total a pagar con recargos', { adds: [91, 92, 93], subtracts: [795] }),
});
