import { line, section, total } from '../../engine/form.ts';

// The two Pro Pyme boxes, as in tax years 2024 to 2026. Source: the SII's validation rules for tax year 2026.

/** Nothing that Sereno reads shows that an outlay was paid, or was needed for the business. */
const outlay = (code: number, label: string) => line(code, label, 'nothing', { moves: -1 });

const codesOf = (lines: Record<string, { code: number }>) => Object.values(lines).map(({ code }) => code);

const income17 = {
  sales: line(1400, 'Ingresos del giro percibidos', 'record'),
  earlierSales: line(1817, 'Ingresos de años anteriores, percibidos este año', 'nothing'),
  foreignIncome: line(1401, 'Rentas de fuente extranjera', 'nothing'),
  interestEarned: line(1402, 'Intereses y reajustes percibidos', 'nothing'),
  investmentGains: line(1403, 'Mayor valor en inversiones y bienes no depreciables', 'nothing'),
  relatedIncome: line(1587, 'Ingresos de empresas relacionadas del régimen 14 A', 'record'),
  otherIncome: line(1588, 'Otros ingresos', 'record'),
  deferredIncome: line(1404, 'Ingreso diferido imputado en el año', 'nothing'),
  assetCreditIncome: line(1405, 'Crédito por activo fijo, como ingreso', 'nothing'),
};

const outlays17 = {
  openingStock: outlay(1406, 'Existencias al entrar al régimen'),
  openingAssets: outlay(1407, 'Activo fijo al entrar al régimen'),
  openingLoss: outlay(1408, 'Pérdida al entrar al régimen'),
  purchases: outlay(1409, 'Existencias, insumos y servicios pagados'),
  earlierPurchases: outlay(1818, 'Compras de años anteriores, pagadas este año'),
  foreignCosts: outlay(1429, 'Gastos de rentas de fuente extranjera'),
  wages: outlay(1411, 'Remuneraciones pagadas'),
  fees: outlay(1412, 'Honorarios pagados'),
  fixedAssets: outlay(1413, 'Activo fijo pagado'),
  rent: outlay(1415, 'Arriendos pagados'),
  environmental: outlay(1416, 'Gastos medioambientales'),
  research: outlay(1417, 'Investigación y desarrollo sin certificar'),
  certifiedResearch: outlay(1418, 'Investigación y desarrollo certificados'),
  interestPaid: outlay(1419, 'Intereses y reajustes pagados'),
  rejectedTaxed: outlay(1421, 'Gastos rechazados que tributan aparte (art. 21)'),
  rejected: line(1422, 'Gastos rechazados que no tributan aparte', 'informative'),
  investmentLosses: outlay(1423, 'Pérdida en inversiones'),
  otherOutlays: outlay(1424, 'Otros gastos deducibles'),
  relatedOutlays: outlay(1425, 'Gastos con empresas relacionadas del régimen 14 A'),
  earlierLoss: line(1426, 'Pérdida de años anteriores', 'previous'),
  badDebts: outlay(1427, 'Créditos incobrables castigados'),
  donations: outlay(1428, 'Donaciones aceptadas como gasto'),
};

/** 14 D N°3. */
export const box17 = {
  ...section('Ingresos (recuadro 17)', {
    ...income17,
    income: total(1410, 'Total de ingresos', { adds: codesOf(income17) }),
  }),
  ...section('Egresos (recuadro 17)', {
    ...outlays17,
    outlays: total(1430, 'Total de egresos', { adds: codesOf(outlays17) }),
  }),
  ...section('Base imponible (recuadro 17)', {
    addedBack: total(1431, 'Gastos rechazados que vuelven a la base', { adds: [1422] }),
    beforeIncentive: total(1729, 'Base antes del incentivo al ahorro', { adds: [1410, 1431], subtracts: [1430] }),
    withdrawals: line(1479, 'Retiros o dividendos del año, sin reajustar', 'informative'),
    incentive: outlay(1432, 'Incentivo al ahorro (art. 14 E)'),
    voluntaryBase: outlay(1433, 'Base del impuesto pagado voluntariamente'),
    base: total(
      1440,
      'Base imponible o pérdida del año',
      { adds: [1729], subtracts: [1432, 1433] },
      { formula: (at) => (at(1729) > 0 ? Math.max(0, at(1729) - at(1432) - at(1433)) : at(1729)) },
    ),
  }),
};

const income22 = {
  sales: line(1600, 'Ingresos del giro percibidos', 'record'),
  earlierSales: line(1819, 'Ingresos de años anteriores, percibidos este año', 'nothing'),
  foreignIncome: line(1601, 'Rentas de fuente extranjera', 'nothing'),
  interestEarned: line(1602, 'Intereses y reajustes percibidos', 'nothing'),
  investmentGains: line(1603, 'Mayor valor en inversiones y bienes no depreciables', 'nothing'),
  dividends: line(1604, 'Dividendos o retiros percibidos', 'nothing'),
  dividendGrossUp: line(1605, 'Incremento de esos dividendos o retiros', 'nothing'),
  relatedIncome: line(1606, 'Ingresos de empresas relacionadas del régimen 14 A', 'record'),
  otherIncome: line(1607, 'Otros ingresos', 'record'),
  deferredIncome: line(1608, 'Ingreso diferido imputado en el año', 'nothing'),
  assetCreditIncome: line(1609, 'Crédito por activo fijo, como ingreso', 'nothing'),
};

const outlays22 = {
  openingStock: outlay(1611, 'Existencias al entrar al régimen'),
  openingAssets: outlay(1612, 'Activo fijo al entrar al régimen'),
  openingLoss: outlay(1613, 'Pérdida al entrar al régimen'),
  purchases: outlay(1614, 'Existencias, insumos y servicios pagados'),
  earlierPurchases: outlay(1820, 'Compras de años anteriores, pagadas este año'),
  foreignCosts: outlay(1615, 'Gastos de rentas de fuente extranjera'),
  wages: outlay(1616, 'Remuneraciones pagadas'),
  fees: outlay(1617, 'Honorarios pagados'),
  fixedAssets: outlay(1618, 'Activo fijo pagado'),
  rent: outlay(1620, 'Arriendos pagados'),
  environmental: outlay(1621, 'Gastos medioambientales'),
  interestPaid: outlay(1622, 'Intereses y reajustes pagados'),
  investmentLosses: outlay(1624, 'Pérdida en inversiones'),
  otherOutlays: outlay(1625, 'Otros gastos deducibles'),
  relatedOutlays: outlay(1626, 'Gastos con empresas relacionadas del régimen 14 A'),
  earlierLoss: line(1627, 'Pérdida de años anteriores', 'previous'),
  badDebts: outlay(1628, 'Créditos incobrables castigados'),
  donations: outlay(1909, 'Donaciones aceptadas como gasto'),
};

/** 14 D N°8. The firm pays no tax: its owners carry the base. */
export const box22 = {
  ...section('Ingresos (recuadro 22)', {
    ...income22,
    income: total(1610, 'Total de ingresos', { adds: codesOf(income22) }),
  }),
  ...section('Egresos (recuadro 22)', {
    ...outlays22,
    outlays: total(1629, 'Total de egresos', { adds: codesOf(outlays22) }),
  }),
  ...section('Base imponible (recuadro 22)', {
    base: total(1630, 'Base que se asigna a los dueños, o pérdida', { adds: [1610], subtracts: [1629] }, { moves: 1 }),
  }),
};

/** Of the general regime's box, only what the crosses read. */
export const box12 = section('Régimen general (recuadro 12)', {
  sales: line(1657, 'Ingresos del giro', 'record'),
  costs: outlay(1661, 'Costo directo de bienes y servicios'),
  wages: outlay(1662, 'Remuneraciones'),
  incentive: outlay(1154, 'Incentivo al ahorro (art. 14 E)'),
  base: line(1690, 'Renta líquida imponible o pérdida del año', 'informative'),
});
