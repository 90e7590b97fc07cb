import { addDays } from '../../../lib/domain/calendar-date.ts';
import {
  ADVANCE,
  creditOf,
  type Doc,
  ILA,
  isBoleta,
  type Return,
  sign,
  sum,
  type TypeTotal,
  taxOn,
} from '../oracle/model.ts';
import { carryTolerance, day28Of, indexInto } from '../oracle/tables.ts';
import type { Dice } from './dice.ts';

/** What the bookkeeper takes from one month into the next. */
export interface Desk {
  carried: number;
  debitPutOff: number;
  /** For this month and the next. */
  creditPutOff: number[];
  notesPutOff: number[];
}

export interface Trade {
  period: string;
  sales: Doc[];
  summary: TypeTotal[];
  purchases: Doc[];
}

/** Leaves some of an amount for one of the next three months, and adds what earlier ones left for this. */
function withDelays(dice: Dice, amount: number, putOff: number[]): number {
  const arriving = putOff.shift() ?? 0;
  const left = dice.fault(0.25) ? Math.min(amount, dice.pick(amount, dice.near(100))) : 0;
  const delay = dice.pick(0, 0, 1, 1, 2);
  putOff[delay] = (putOff[delay] ?? 0) + left;
  return amount - left + arriving;
}

function carriedIn(dice: Dice, period: string, desk: Desk): number {
  const allowed = indexInto(period, desk.carried);
  const skips = dice.fault(0.1);
  desk.carried = skips ? allowed : 0;
  const error = dice.fault(0.12) ? dice.near(Math.floor(carryTolerance(period))) * dice.pick(1, 1, -1) : 0;
  return skips ? 0 : Math.max(0, allowed + error);
}

/** The same pesos, some of them under the rarer codes that add to a total or take from it. */
function underOtherCodes(dice: Dice, codes: Return['codes']): Return['codes'] {
  const [usual, rare] = dice.pick(
    ...[513, 717, 764, 517, 501].map((code) => [502, code]),
    ...[
      [510, 734],
      [520, 766],
      [520, 532],
      [39, 554],
      [39, -736],
      [111, -709],
    ],
  );
  const moved = rare > 0 ? Math.floor((codes[usual] ?? 0) / 2) : -5000;
  return { ...codes, [usual]: (codes[usual] ?? 0) - moved, [Math.abs(rare)]: Math.abs(moved) };
}

/** A bookkeeper who leaves late notes out, and does not look at who issued a liquidación. */
const declarable = (doc: Doc) => (doc.lateVat && doc.folio % 2 ? 0 : (doc.commissionVat ?? doc.vat - doc.retainedVat));

export function codesOf(dice: Dice, { period, sales, summary, purchases }: Trade, desk: Desk): Return['codes'] {
  const slip = (odds: number, tolerance = 100) => (dice.fault(odds) ? dice.near(Math.max(100, tolerance)) : 0);
  const debit = (side: number) => sum(sales, (doc) => (sign(doc) === side ? declarable(doc) : 0));
  const credit = (counts: (doc: Doc) => boolean) => sum(purchases.filter(counts), creditOf);
  const omitted = Math.min(debit(1), slip(0.25, sales.length));
  const commonUse = sum(purchases, (doc) => (sign(doc) > 0 && doc.type !== 914 ? doc.commonUseVat : 0));
  const claimable =
    credit((doc) => sign(doc) > 0 && doc.type !== 914) - Math.round(commonUse * dice.pick(0, 0, 0.3, 1));
  const codes: Return['codes'] = {
    502: debit(1) - omitted + desk.debitPutOff + slip(0.05),
    510: debit(-1),
    [dice.pick(111, 759)]: dice.fault(0.05) ? 0 : sum(summary.filter(isBoleta), (row) => row.vat),
    [dice.pick(520, 520, 525, 762)]: withDelays(dice, claimable, desk.creditPutOff) + slip(0.15, purchases.length),
    528: withDelays(
      dice,
      credit((doc) => sign(doc) < 0),
      desk.notesPutOff,
    ),
    535: credit((doc) => doc.type === 914),
    504: carriedIn(dice, period, desk),
    39: Math.max(0, sum(purchases, (doc) => doc.retainedVat) - slip(0.3)),
    818: sum(sales, (doc) => (doc.type === 43 ? 0 : doc.thirdPartyVat)),
    555: dice.fault(0.2) ? 0 : Math.max(0, taxOn(sales, ...ADVANCE) - slip(0.2)),
    602: dice.fault(0.2) ? 0 : Math.max(0, taxOn(sales, ...ILA) - slip(0.2)),
    603: dice.fault(0.3) ? 0 : Math.max(0, taxOn(purchases, ...ILA)),
    [dice.pick(68, 68, 30, 750)]: dice.chance(0.2) ? 5000 : 0,
    563: dice.chance(0.15) ? 0 : dice.integer(0, 30_000_000),
    115: dice.pick(0.125, 0.25, 1, 1.7),
  };
  const total = (...names: number[]) => sum(names, (name) => codes[name] ?? 0);
  desk.debitPutOff = dice.pick(0, omitted, Math.floor(omitted / 2));
  codes[538] = total(502, 111, 759) - total(510, 818);
  codes[507] = Math.max(0, codes[603] - codes[602]);
  codes[537] = total(520, 525, 762, 535, 504) - total(528);
  const net = codes[538] - codes[537];
  codes[dice.chance(0.1) ? 755 : 89] = Math.max(0, net - slip(0.06));
  codes[77] = Math.max(0, -net) + slip(0.05);
  codes[62] = Math.max(
    0,
    Math.round((codes[563] * codes[115]) / 100) -
      (dice.chance(0.5) ? 5000 * Math.sign(total(68, 30, 750)) : 0) -
      slip(0.06),
  );
  codes[91] = total(89, 62, 39);
  if (dice.fault(0.03)) {
    const misread = dice.pick(538, 537, 91);
    codes[misread] = Math.abs(codes[misread] - dice.near(2));
  }
  desk.carried += codes[77];
  return underOtherCodes(dice, codes);
}

/** The original, with or without a correction, or only the correction. */
export function returnsOf(dice: Dice, period: string, deadline: string, codes: Return['codes']): Return[] {
  const lateOn = addDays(dice.pick(deadline, day28Of(period)), dice.pick(0, 1, dice.integer(2, 200)));
  const filedOn = dice.fault(0.12) ? lateOn : addDays(deadline, -3);
  if (!dice.chance(0.12)) return [{ filedOn, codes: { ...codes, 93: dice.chance(0.2) ? 5000 : 0 } }];
  const ppm = dice.pick(0, dice.near(100));
  const sales = dice.pick({}, { 502: 0, 538: codes[538] - codes[502] });
  const original = { filedOn, codes: { ...codes, ...sales, 89: 0, 62: ppm, 91: ppm } };
  const correction = { filedOn: addDays(filedOn, dice.integer(1, 60)), originalFiledOn: filedOn, codes };
  return dice.pick([original, correction], [correction, original], [correction]);
}
