import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { periodRange } from '../../lib/domain/period.ts';
import { rutFromBody } from '../../lib/domain/rut.ts';
import { readPaths } from '../../server/cli/read-paths.ts';
import { currentParts } from '../../server/tax/records/current-parts.ts';
import { documentAt } from '../../server/tax/records/rcv/document-rows.ts';
import type { Month, Taxpayer } from '../engine/oracle/model.ts';
import { oracle } from '../engine/oracle/oracle.ts';
import { verdictOf } from '../engine/oracle/verdict.ts';

const SCENARIOS = fileURLToPath(new URL('../../../shared/', import.meta.url));
const names = (existsSync(SCENARIOS) ? ['scenarios', 'cases/trades'] : []).flatMap((folder) =>
  readdirSync(SCENARIOS + folder).flatMap((name) => (name.endsWith('.md') ? [] : `${folder}/${name}`)),
);

function monthOf(period: string, parts): Month {
  const month: Month = { period };
  for (const part of parts.filter((each) => each.period === period)) {
    if (part.kind === 'filing') month.returns = [...(month.returns ?? []), ...part.returns];
    if (part.kind === 'summary' && part.book === 'sales') month.salesSummary = part.rows;
    if (part.kind !== 'register') continue;
    const documents = Array.from({ length: part.documents.count }, (_, row) => documentAt(part.documents, row));
    month[part.book] = { documents, singleType: part.onlyType !== null };
  }
  return month;
}

function taxpayerOf({ rut, profile, parts, suppliers }, asOf: string): Taxpayer {
  const periods = parts.map(({ period }) => period).sort();
  const listed = [...suppliers].map(([body, facts]) => [
    rutFromBody(body),
    { start: facts.startOfActivities, end: facts.endOfActivities },
  ]);
  const months = periodRange(periods[0], periods.at(-1)).map((period) => monthOf(period, currentParts(parts)));
  return { rut, asOf, start: profile.startOfActivities, suppliers: Object.fromEntries(listed), months };
}

describe.skipIf(names.length === 0)('the oracle that checks the engine', () => {
  test.each(names)('gives the expected pesos of %s', async (name) => {
    const expected = JSON.parse(readFileSync(`${SCENARIOS}${name}/expected.json`, 'utf8'));
    const { records } = await readPaths([`${SCENARIOS}${name}/files`], {});
    const verdict = verdictOf(oracle(taxpayerOf(records, expected.asOf)));
    expect(verdict).toMatchObject({ ...expected.exposure, ...(expected.overall && { overall: expected.overall }) });
    expect(verdict.amounts).toEqual(verdictOf(expected).amounts);
  });
});
