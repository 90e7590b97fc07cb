import { balance, line, section, sumTerms, total } from '../../engine/form.ts';

const credit = (code: number, label: string) => line(code, label, 'nothing', { moves: -1 });

const tax = (code: number, label: string) => line(code, label, 'nothing');

/** Lines that few firms use, and whose names no source gave. */
const numbered = (codes: number[], entry: typeof credit, label: string) =>
  Object.fromEntries(codes.map((code) => [`code${code}`, entry(code, label)]));

const TAX_CREDITS = [373, 382, 384, 390, 392, 742, 761, 773, 839, 855, 898, 984, 1153];

const OTHER_TAXES = [
  21, 43, 79, 134, 189, 755, 767, 825, 862, 900, 909, 911, 913, 923, 924, 952, 1039, 1041, 1042, 1044, 1051, 1052, 1642,
  1644, 1796, 1827, 1830, 1837, 1976,
];

/** 747 and 870 were last seen in tax year 2024. */
const OTHER_SET_OFFS = [
  54, 58, 71, 173, 181, 198, 747, 757, 832, 833, 848, 870, 881, 1123, 1645, 1646, 1647, 1907, 1908, 1915,
];

const RESULT = { adds: [20, 1113, 31, 114, ...OTHER_TAXES], subtracts: [36, 82, 83, ...OTHER_SET_OFFS] };

/** The formulas of 18, 19, 20, 1113 and 39 depend on the year: `f22Of` adds them. */
export const firstCategory = section('Impuesto de primera categoría', {
  base: total(18, 'Base imponible', { adds: [1440] }),
  propertyTaxCredit: credit(365, 'Crédito por contribuciones de bienes raíces'),
  assetCredit: credit(366, 'Crédito por activo fijo (art. 33 bis)'),
  foreignTaxCredit: credit(841, 'Crédito por impuestos pagados en el extranjero'),
  ...numbered(TAX_CREDITS, credit, 'Otro crédito contra el impuesto'),
  credits: total(19, 'Créditos contra el impuesto', { adds: [365, 366, 841, ...TAX_CREDITS] }),
  tax: total(20, 'Impuesto de primera categoría', { adds: [18], subtracts: [19] }),
});

export const generalTax = section('Impuesto del régimen general', {
  generalBase: line(1109, 'Base imponible del régimen general', 'informative'),
  generalCredits: credit(1111, 'Créditos contra el impuesto del régimen general'),
  generalTax: total(1113, 'Impuesto del régimen general', { adds: [1109], subtracts: [1111] }),
});

export const settlement = {
  ...section('Otros impuestos', {
    personalTax: tax(31, 'Impuesto global complementario'),
    rejectedExpenseTax: tax(114, 'Impuesto único de 40% (art. 21)'),
    ...numbered(OTHER_TAXES, tax, 'Otro impuesto o restitución'),
    withheldToPay: tax(34, 'Impuesto adicional por retener'),
    withheldPaid: credit(1910, 'Rebaja del impuesto del código 34'),
  }),
  ...section('Pagos provisionales y créditos', {
    ppm: line(1904, 'PPM de primera categoría, reajustados', 'record'),
    secondCategoryPpm: credit(1905, 'PPM de segunda categoría, reajustados'),
    voluntaryPpm: credit(1906, 'PPM voluntarios, reajustados'),
    miningPpm: credit(1916, 'PPM de la minería, reajustados'),
    allPpm: total(36, 'Total de PPM', { adds: [1904, 1905, 1906, 1916] }),
    trainingCredit: credit(82, 'Crédito por capacitación'),
    buildersCredit: credit(83, 'Crédito de empresas constructoras'),
    ...numbered(OTHER_SET_OFFS, credit, 'Otro crédito o retención'),
  }),
  ...section('Resultado', {
    result: total(305, 'Resultado de la liquidación anual', RESULT, {
      moves: 1,
      formula: (at) => sumTerms(RESULT, at) + Math.max(0, at(34) - at(1910)),
    }),
    inFavour: total(85, 'Saldo a favor', { adds: [], subtracts: [305] }, { formula: (at) => Math.max(0, -at(305)) }),
    passedToOwners: line(86, 'Saldo puesto a disposición de los dueños', 'informative'),
    refund: balance(87, 'Devolución solicitada', { adds: [85], subtracts: [86] }),
    owed: balance(90, 'Impuesto adeudado', { adds: [305] }),
    indexation: total(39, 'Reajuste de noviembre a marzo (art. 72)', { adds: [90] }, { moves: 1 }),
    toPay: total(91, 'Total a pagar', { adds: [90, 39] }),
  }),
};
