// The same sum as split-and-sum.mjs, by DuckDB on one thread.
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

const [folder, installedIn] = process.argv.slice(2);
const { DuckDBInstance } = createRequire(join(installedIn, 'index.js'))('@duckdb/node-api');

/** Every column is declared, so that no time goes into guessing them. */
function register(prefix) {
  const first = readdirSync(folder).find((name) => name.startsWith(prefix));
  const [header, row] = readFileSync(join(folder, first), 'latin1').split('\n', 2);
  const net = header.split(';').indexOf('Monto Neto');
  const columns = row.split(';').map((_, at) => `c${at}: '${at === net ? 'BIGINT' : 'VARCHAR'}'`);
  const options = `delim = ';', quote = '', skip = 1, header = false, auto_detect = false, columns = {${columns}}`;
  return `SELECT c3 AS rut, c${net} AS net FROM read_csv('${join(folder, prefix)}*.csv', ${options})`;
}

const connection = await (await DuckDBInstance.create(':memory:', { threads: '1' })).connect();
const registers = ['RCV_VENTA', 'RCV_COMPRA_REGISTRO', 'RCV_COMPRA_RECLAMADO'].map(register).join(' UNION ALL ');
const result = await connection.runAndReadAll(
  `SELECT count(*), sum(net) FROM (SELECT sum(net) AS net FROM (${registers}) GROUP BY rut)`,
);
const [[ruts, pesos]] = result.getRows();
console.log(`${ruts} RUTs, ${pesos} pesos`);
