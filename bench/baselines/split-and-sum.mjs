// Reads every file of a folder, splits each line on `;` and sums the net amount by RUT.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const folder = process.argv[2];
const sums = new Map();
for (const name of readdirSync(folder)) {
  const lines = readFileSync(join(folder, name), 'utf8').split('\n');
  const net = /^RCV_(VENTA|COMPRA)/.test(name) ? lines[0].split(';').indexOf('Monto Neto') : -1;
  for (let line = 1; line < lines.length; line++) {
    const cells = lines[line].split(';');
    if (net >= 0 && cells[3]) sums.set(cells[3], (sums.get(cells[3]) ?? 0) + Number(cells[net]));
  }
}
console.log(`${sums.size} RUTs, ${[...sums.values()].reduce((total, sum) => total + sum, 0)} pesos`);
