import type { BlindSpot } from '../../../../lib/contracts/assessment.ts';
import type { Obligation } from '../../../../lib/domain/obligations.ts';
import type { Line } from '../../forms/f29/line.ts';
import type { Replays } from '../../taxes/iva/replay/replay.ts';
import type { Claim, Owed } from '../debts/debts.ts';
import type { Facts } from '../facts/facts.ts';
import type { Month } from '../facts/month.ts';
import type { Rule } from './rule.ts';
import type { MonthWith } from './scopes.ts';

/** One tax: its rules, and the debts that they end in. The engine prices and adds up those debts. */
export interface TaxModule {
  /** The line of the client's answer that its rules speak for. */
  obligation: Obligation;
  rules: readonly Rule[];
  /** What a month's records owe of this tax where no return was filed. */
  unfiled?(month: Month): Claim[];
  /** Debts that no single finding states. `others` are those that findings and missing returns do. */
  debts?(known: { facts: Facts; replays: Replays; others: readonly Owed[] }): Owed[];
  /** How many pesos of each audited line a month's records back. The rest is listed as unchecked. */
  backing?(month: MonthWith<'declared'>, facts: Facts): [Line, pesos: number][];
  /** What the records in hand cannot show about this tax. */
  blindSpots?(facts: Facts): BlindSpot[];
}
