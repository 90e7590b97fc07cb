import { filesOf } from '../../server/tax/invented/index.ts';
import type { SimulatedTaxpayer } from '../sii-simulator/index.ts';
import { type Client, succeeded } from './client.ts';
import { uploadAll } from './invented-client.ts';

export const addWithClave = (user: Client, { rut, clave }: SimulatedTaxpayer) =>
  user.addSubject(rut, { siiPassword: clave });

export const sourceOf = (pipeline, name: string) =>
  pipeline.riskAssessment.sources.find(({ source }) => source === name);

/** An assessment's substance, without where each record came from. */
export const verdictOf = ({ riskAssessment: { score, level, documents, exposure, coverage, months, findings } }) => ({
  score,
  level,
  documents,
  exposure,
  // A sync also learns that a month had no fees, which an invented taxpayer's files do not say.
  coverage: coverage.map(({ fees: _, ...month }) => month),
  months,
  findings: findings.map((finding) => [finding.rule, finding.class, finding.period, finding.amount].join()).sort(),
});

/** Evaluates the taxpayer from its files alone. */
export async function evaluateFromFiles(user: Client, taxpayer: SimulatedTaxpayer, profile = {}) {
  const { id } = await user.addSubject(taxpayer.rut);
  succeeded(await user.patch('/api/risk-subjects/update', { id, ...profile }));
  await uploadAll(user, filesOf(taxpayer));
  return user.evaluate(id);
}

/** Every table as text, with binary columns as their own bytes. */
export async function dumpDatabase(server): Promise<string> {
  const tables = await server.sql(
    `select format('%I.%I', schemaname, tablename) as name from pg_tables where schemaname in ('public', 'pgboss')`,
  );
  const rows = await server.sql(tables.map(({ name }) => `select t::text as row from ${name} t`).join(' union all '));
  return rows
    .map(({ row }) => row.replace(/\\+x([\da-f]+)/g, (_, hex) => Buffer.from(hex, 'hex').toString('latin1')))
    .join('\n');
}
