import type { Offer } from '../../../../../lib/contracts/year.ts';
import { toPeriod } from '../../../../../lib/domain/period.ts';
import { formatCount, formatPesos } from '../../../../../lib/domain/pesos.ts';
import type { FilledForm } from '../../../engine/draft.ts';
import { type Line, valueIn } from '../../../engine/form.ts';
import { formatShare, paragraph } from '../../../engine/wording.ts';
import { monthAt } from '../../../facts/facts.ts';
import { BOXES, box17, box22, f22, investedIn } from '../../../forms/f22/lines.ts';
import { allowedIncentive, assetCredit, indexed, yearEndFactor } from '../../../forms/f22/rates.ts';
import { f29 } from '../../../forms/f29/lines.ts';
import { watched } from '../../../parameters/parameters.ts';
import { sum } from '../../../rounding.ts';
import { assetsIn, lastThreeYears } from '../totals.ts';
import type { Basis } from './figures.ts';

/** `also` are the lines that move with it. Its saving is unknown while the result lacks something. */
function offer(form: FilledForm, line: Line, value: number, message: string, also: Line[] = []): Offer {
  const resultWith = (pesos: number) =>
    valueIn(
      { codes: form.withValues(Object.fromEntries([line, ...also].map(({ code }) => [code, pesos]))) },
      f22.result,
    );
  return {
    code: String(line.code),
    title: line.label,
    value,
    saving: form.isPartial(f22.result) ? null : resultWith(0) - resultWith(value),
    applied: valueIn(form, line),
    needs: null,
    message,
  };
}

function incentive({ facts, regime, year, typed }: Basis, form: FilledForm): Offer[] {
  const tables = watched(year.parameters);
  const allowed = regime === 'pro-pyme' ? allowedIncentive(investedIn(form.codes), year.year, tables) : 0;
  if (allowed === 0 && !typed[box17.incentive.code]) return [];
  const withdrawalsKnown = box17.withdrawals.code in typed;
  const message = paragraph(
    'Rebaja de la base la mitad de lo que quedó invertido en la empresa, con tope de 5.000 UF.',
    !withdrawalsKnown && 'Este es el máximo, si no hubo retiros: escríbelos para poder usarlo.',
    'Exige que las rentas de inversiones no pasen del 20% de los ingresos.',
    `Se elige dentro del plazo del F22${facts.asOf > year.deadline ? ', que ya venció' : ''}.`,
    tables.lacking.size > 0 && 'El tope es provisional: falta la UF del 31 de diciembre.',
  );
  return [
    {
      ...offer(form, box17.incentive, allowed, message),
      needs: withdrawalsKnown ? null : String(box17.withdrawals.code),
    },
  ];
}

function fixedAssets({ facts, regime, year, months }: Basis, form: FilledForm): Offer[] {
  const tables = watched(year.parameters);
  const assets = sum(months, ({ period, month }) =>
    indexed(sum(month?.purchases?.batches ?? [], assetsIn), yearEndFactor(period, year.year, tables)),
  );
  const seen = lastThreeYears(facts, year).flatMap(({ year: each, uf, lacking }) => {
    const inHand = each.months.length - lacking.length;
    return inHand > 0 ? (uf * each.months.length) / inHand : [];
  });
  const { percent, pesos } = assetCredit(assets, sum(seen, (uf) => uf) / Math.max(1, seen.length), year.year, tables);
  if (pesos === 0 || (!form.isPartial(f22.result) && valueIn(form, BOXES[regime].base) <= 0)) return [];
  const message = paragraph(
    `El ${formatShare(percent, 100)} de ${formatPesos(assets)} en activo fijo, reajustado a diciembre. La tasa sale de las ventas de ${formatCount(seen.length, 'año')} a la vista.`,
    'Solo vale por bienes nuevos, sin viviendas ni vehículos salvo camiones y camionetas de cabina simple. También cuenta como ingreso, y su exceso no se devuelve.',
    tables.lacking.size > 0 && 'Provisional: faltan los índices del cierre del año.',
  );
  if (regime === 'pro-pyme') return [offer(form, f22.assetCredit, pesos, message, [box17.assetCreditIncome])];
  const toOwners = offer(form, box22.assetCreditIncome, pesos, `${message} Lo usan los dueños contra su impuesto.`);
  return [{ ...toOwners, title: f22.assetCredit.label, saving: pesos }];
}

function decemberBalances({ facts, year }: Basis, form: FilledForm): Offer[] {
  const december = monthAt(facts, toPeriod(year.year, 12))?.declared;
  const balances: [from: Line, to: Line][] = [
    [f29.trainingCarriedOut, f22.trainingCredit],
    [f29.buildersCarriedOut, f22.buildersCredit],
  ];
  return balances.flatMap(([from, to]) => {
    const left = december ? valueIn(december, from) : 0;
    const message = `Es el saldo del F29 de diciembre (código ${from.code}), que no pasa a enero. Confirma su respaldo antes de usarlo.`;
    return left > 0 ? offer(form, to, left, message) : [];
  });
}

/** What would lower the tax, and is applied only once it is typed. */
export const offersOf = (basis: Basis, form: FilledForm): Offer[] =>
  [incentive, fixedAssets, decemberBalances].flatMap((offers) => offers(basis, form));
