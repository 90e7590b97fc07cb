import { readRut } from '../../../lib/domain/rut.ts';
import { readWhole } from '../formats/table/numbers.ts';

const AMOUNT_HEADING =
  /monto|^mnt|neto|^iva|total|bruto|valor|importe|saldo|precio|^debe$|^haber$|impuesto|exento|liquido|pagado|retenido/;
const IDENTIFIER_HEADING =
  /^(n|no|id|ano|anio|cel|cp)$|^(nro|num|cod|id|tel|fax|rut|fecha|clave|acteco|actividad|giro|periodo|inicio)|fono|celular|movil|whatsapp|contacto|postal|cuenta|carpeta|ficha|direccion/;
/** What a firm notes of each client. */
const CLIENT_FIGURE =
  /honorariomensual|^(valor|monto|cobro|pago)mensual$|^(valor|monto)?(honorarios?|mensualidad|tarifa|cuota|plan|capital)(mensual(es)?|inicial|uf)?$/;
const PHONE_OR_YEAR = /^(\+?56 ?)?[2-9]( ?\d){8}$|^(19|20)\d\d$/;
const LEAST_AMOUNT = 1000;

function isAmount(cell: string, underAmountHeading: boolean): boolean {
  const value = /^\$? ?[\d.,]+[.,]\d\d$/.test(cell) ? readWhole(cell.slice(0, -3)) : readWhole(cell);
  if (typeof value !== 'number') return false;
  if (underAmountHeading || cell.includes('$')) return value !== 0;
  // With no heading to go by, a number of a RUT's length is one that lacks its check digit, or an old phone.
  return Math.abs(value) >= LEAST_AMOUNT && !PHONE_OR_YEAR.test(cell) && !/^\d{8,9}$/.test(cell) && !readRut(cell).ok;
}

/** Whether some column holds pesos, and not the phones, codes and counters of a list of clients. `keys` may be empty. */
export function hasAmountColumn(keys: readonly string[], rows: readonly string[][]): boolean {
  const width = Math.max(0, ...rows.map((cells) => cells.length));
  return Array.from({ length: width }).some((_, column) => {
    const key = keys[column] ?? '';
    const named = AMOUNT_HEADING.test(key);
    if (CLIENT_FIGURE.test(key) && !keys.some((other) => /^(fecha|folio|periodo|mes)$|^ret/.test(other))) return false;
    if (!named && IDENTIFIER_HEADING.test(key)) return false;
    return rows.filter((cells) => isAmount(cells[column] ?? '', named)).length >= rows.length / 2;
  });
}
