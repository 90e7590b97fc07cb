import { expect, test } from 'vitest';
import { assess, buildParameters, ruleCatalogue } from '../../server/tax/index.ts';
import { asFiles } from './nasty/as-files.ts';
import { asRecords } from './nasty/as-records.ts';
import { withFeesAndGiros } from './nasty/fees-and-giros.ts';
import { readFiles } from './nasty/read-files.ts';
import { withSetOffs } from './nasty/set-offs.ts';
import { nastyTaxpayer } from './nasty/taxpayer.ts';
import { oracle } from './oracle/oracle.ts';
import { verdictOf } from './oracle/verdict.ts';

const parameters = buildParameters();
const seeds = (count: number) => Array.from({ length: count }, (_, index) => index + 1);
/** The oracle is of the F29. The F22 is held against published figures, in f22.test.ts. */
const rulesWithPesos = ruleCatalogue().risks.flatMap((rule) =>
  rule.class === 'signal' || rule.area === 'renta' ? [] : rule.id,
);

/** Compares each seed's taxpayer, and gives the rules that never came up, so that a tame generator shows. */
async function compare(count: number, inFiles: boolean): Promise<string[]> {
  const raised = new Set<string>();
  for (const seed of seeds(count)) {
    const taxpayer = withSetOffs(withFeesAndGiros(nastyTaxpayer(seed, inFiles), seed), seed);
    const records = inFiles ? await readFiles(asFiles(taxpayer)) : asRecords(taxpayer);
    const { assessment } = assess(records, taxpayer.asOf, parameters);
    expect(verdictOf(assessment), `seed ${seed}`).toEqual(verdictOf(oracle(taxpayer)));
    for (const { rule } of assessment.findings) raised.add(rule);
  }
  return rulesWithPesos.filter((rule) => !raised.has(rule));
}

test('the engine agrees with the oracle to the peso', async () => {
  expect(await compare(400, false)).toEqual([]);
});

test("and so it does from the SII's files, which carry no mark on a supplier", async () => {
  expect(await compare(60, true)).toEqual(['supplier-observed']);
});
