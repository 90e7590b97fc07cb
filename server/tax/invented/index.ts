export { filesOf, inventFiles, registerFiles } from './files.ts';
export { identityOf, inventMonths, inventTaxpayer } from './invent-taxpayer.ts';
export type * from './model.ts';
export { registerCsv, summaryCsv } from './register-csv.ts';
export { salesSummary, totalsByType } from './totals.ts';
export { TRADES } from './trades.ts';
