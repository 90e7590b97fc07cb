export { salesSummary, totalsByType } from './documents.ts';
export { filesOf, inventFiles, registerFiles } from './files.ts';
export { identityOf, inventTaxpayer } from './invent-taxpayer.ts';
export type * from './model.ts';
export type * from './recipe.ts';
export { registerCsv, summaryCsv } from './register-csv.ts';
export { TRADES } from './trades.ts';
