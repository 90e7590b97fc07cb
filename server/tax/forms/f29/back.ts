import { balance, type Line, line, section, total } from './line.ts';
import { creditNote, debitNote, type Measure, none, ofType, purchases, sales, type Test, taxIn } from './measures.ts';

/** The SII's codes of other taxes, as the registers list them. */
export const TAX_CODES = { ila: [24, 25, 26, 27, 271], advance: [17, 18, 19], diesel: [28] } as const;

export const specialTaxes = section('Régimen simplificado y artículos suntuarios', {
  simplifiedSales: line(529, 'Ventas del régimen simplificado'),
  simplifiedCredit: line(530, 'Crédito del régimen simplificado'),
  simplifiedVat: line(409, 'IVA del régimen simplificado'),
  luxury: line(522, 'Impuesto a suntuarios del 15%', { from: taxIn(sales, [44]) }),
  pyrotechnics: line(526, 'Impuesto a suntuarios del 50%', { from: taxIn(sales, [45]) }),
  jewelleryDebit: line(113, 'Débito por joyas y pieles', { from: taxIn(sales, [23]) }),
  jewelleryCredit: line(28, 'Crédito por joyas y pieles'),
  jewelleryRefund: line(548, 'Devolución a exportadores de joyas y pieles'),
  jewelleryCarriedIn: line(540, 'Remanente de joyas y pieles del mes anterior', { carriedFrom: 549, indexed: true }),
  jewelleryRefundAdded: line(541, 'Devolución de joyas y pieles agregada'),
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
  spiritsDebit: line(577, 'ILA de piscos y licores vendidos', charged([24])),
  wineDebit: line(32, 'ILA de vinos vendidos', charged([25])),
  beerDebit: line(150, 'ILA de cervezas vendidas', charged([26])),
  softDrinksDebit: line(146, 'ILA de bebidas analcohólicas vendidas', charged([27])),
  sugaryDrinksDebit: line(752, 'ILA de bebidas azucaradas vendidas', charged([271])),
  ilaDebitNotesIssued: line(545, 'ILA de notas de débito emitidas', charged(TAX_CODES.ila, debitNote)),
  ilaCreditNotesIssued: line(546, 'ILA de notas de crédito emitidas', charged(TAX_CODES.ila, creditNote)),
  ilaTillCreditNotes: line(710, 'ILA de notas de crédito de vales de máquinas'),
  ilaDebits: total(602, 'Total de débitos de ILA', { adds: [577, 32, 150, 146, 752, 545], subtracts: [546, 710] }),
  spiritsPaid: line(575, 'ILA recargado en piscos y licores', paid([24])),
  spiritsCredit: line(576, 'Crédito de ILA de piscos y licores', paid([24])),
  winePaid: line(574, 'ILA recargado en vinos', paid([25])),
  wineCredit: line(33, 'Crédito de ILA de vinos', paid([25])),
  beerPaid: line(580, 'ILA recargado en cervezas', paid([26])),
  beerCredit: line(149, 'Crédito de ILA de cervezas', paid([26])),
  softDrinksPaid: line(582, 'ILA recargado en bebidas analcohólicas', paid([27])),
  softDrinksCredit: line(85, 'Crédito de ILA de bebidas analcohólicas', paid([27])),
  sugaryDrinksPaid: line(753, 'ILA recargado en bebidas azucaradas', paid([271])),
  sugaryDrinksCredit: line(754, 'Crédito de ILA de bebidas azucaradas', paid([271])),
  ilaDebitNotesReceived: line(551, 'ILA de notas de débito recibidas', paid(TAX_CODES.ila, debitNote)),
  ilaCreditNotesReceived: line(559, 'ILA de notas de crédito recibidas', paid(TAX_CODES.ila, creditNote)),
  ilaCarriedIn: line(508, 'Remanente de ILA del mes anterior', { carriedFrom: 507, indexed: true }),
  ilaRefund: line(533, 'Devolución de ILA a exportadores'),
  ilaRefundRepaid: line(552, 'Reintegro de devolución de ILA'),
  ilaCredits: total(
    603,
    'Total de créditos de ILA',
    { adds: [576, 33, 149, 85, 754, 551, 508, 552], subtracts: [559, 533] },
    { audited: 'credit' },
  ),
  ilaCarriedOut: balance(507, 'Remanente de ILA para el mes siguiente', { adds: [603], subtracts: [602] }),
  ilaDue: balance(506, 'ILA determinado', { adds: [602], subtracts: [603] }),
});

const retaining = ofType(45, 46, 55, 56);

export const changeOfSubject = section('Cambio de sujeto', {
  advancePaid: line(556, 'IVA anticipado del mes', { audited: 'credit', from: taxIn(purchases, TAX_CODES.advance) }),
  advanceCarriedIn: line(557, 'Anticipo del mes anterior', { carriedFrom: 573 }),
  advanceRefunded: line(558, 'Devolución de anticipo del mes anterior'),
  advanceAvailable: total(543, 'Total de anticipo', { adds: [556, 557], subtracts: [558] }),
  advanceCarriedOut: balance(573, 'Anticipo para el mes siguiente', { adds: [543], subtracts: [598] }),
  advanceUsed: line(598, 'Anticipo imputado', { formula: (at) => Math.max(0, Math.min(at(543), at(89))) }),
  fullyRetained: line(39, 'IVA retenido total a terceros', {
    from: purchases(retaining, (batch) => batch.retainedVat - batch.partlyRetainedVat),
  }),
  partlyRetained: line(554, 'IVA retenido parcial a terceros', {
    from: purchases(retaining, (batch) => batch.partlyRetainedVat),
  }),
  retainedOnCreditNotes: line(736, 'IVA retenido en notas de crédito emitidas', {
    from: purchases(creditNote, (batch) => batch.retainedVat),
  }),
  marginRetained: line(597, 'Retención del margen de comercialización', { from: taxIn(sales, [14]) }),
  advanceCharged: line(555, 'IVA anticipado cobrado a clientes', { from: taxIn(sales, TAX_CODES.advance) }),
  retainedDue: total(596, 'Total de IVA retenido', { adds: [39, 554, 597, 555], subtracts: [736] }),
  specialRetained: line(100, 'IVA retenido en cambio de sujeto especial'),
  specialRetainedNotes: line(101, 'Notas de crédito en cambio de sujeto especial'),
  specialCarriedIn: line(102, 'Remanente anterior de cambio de sujeto especial', { carriedFrom: 104 }),
  specialCarriedOut: balance(104, 'Remanente de cambio de sujeto especial', { adds: [101, 102], subtracts: [100] }),
  specialDue: balance(103, 'IVA de cambio de sujeto especial', { adds: [100], subtracts: [101, 102] }),
  remoteSales: line(811, 'IVA de ventas remotas de bienes'),
  remoteReversals: line(812, 'Reversas de ventas remotas'),
  remoteCarriedIn: line(813, 'Remanente anterior de ventas remotas', { carriedFrom: 815 }),
  remoteCarriedOut: balance(815, 'Remanente de ventas remotas', { adds: [812, 813], subtracts: [811] }),
  remoteDue: balance(814, 'IVA determinado de ventas remotas', { adds: [811], subtracts: [812, 813] }),
  streetMarkets: line(816, 'Impuesto de ferias libres'),
});

/** In the order in which the form sets them against the tax. */
const SPECIAL_CREDITS = [
  { name: 'sistemas solares', month: 725, carriedIn: 737, available: 727, carriedOut: 728 },
  { name: 'patentes de agua', month: 704, carriedIn: 705, available: 706, carriedOut: 707 },
  { name: 'cotización de la Ley 18.566', month: 160, carriedIn: 161, available: 570, carriedOut: 73 },
  { name: 'empresas constructoras', month: 126, carriedIn: 128, available: 571, carriedOut: 130, indexed: true },
  { name: 'peajes', month: 572, carriedIn: 568, available: 590, carriedOut: 591 },
  { name: 'trazabilidad', month: 768, carriedIn: 769, available: 770, carriedOut: 771 },
];

export const specialCredits: Line[] = SPECIAL_CREDITS.flatMap(
  ({ name, month, carriedIn, available, carriedOut, indexed }, position) => [
    line(month, `Crédito por ${name}`, { audited: 'credit' }),
    line(carriedIn, `Remanente anterior de ${name}`, { carriedFrom: carriedOut, ...(indexed && { indexed }) }),
    total(available, `Total del crédito por ${name}`, { adds: [month, carriedIn] }),
    line(carriedOut, `Remanente de ${name}`, {
      formula(at) {
        const later = SPECIAL_CREDITS.slice(position + 1).reduce((sum, other) => sum + at(other.available), 0);
        return Math.min(at(available), Math.max(0, -at(547) - later));
      },
    }),
  ],
).map((entry) => ({ ...entry, section: 'Créditos especiales' }));

export const payment = section('Total a pagar', {
  totalDetermined: total(547, 'Total determinado', {
    adds: [595, 409, 522, 526, 550, 506, 596, 103, 814, 816],
    subtracts: [598, ...SPECIAL_CREDITS.map(({ available }) => available)],
  }),
  toPay: balance(91, 'Total a pagar dentro del plazo', { adds: [547] }),
  indexation: line(92, 'Reajuste por IPC'),
  interestAndFines: line(93, 'Intereses y multas'),
  waivedShare: line(60, 'Condonación (%)', { unit: 'percent' }),
  waived: line(795, 'Condonación'),
  toPayLate: total(94, 'Total a pagar con recargos', { adds: [91, 92, 93], subtracts: [795] }),
});
