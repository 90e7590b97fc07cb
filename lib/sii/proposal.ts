import { z } from 'zod';
import type { MonthKey } from './calls.ts';
import { dataOf } from './f29.ts';
import { orOwnFailure, SiiFailure } from './failure.ts';
import type { Read } from './replies.ts';
import { integer, optionalText, shaped } from './replies.ts';
import type { Sii } from './transport.ts';

export interface ProposalReading {
  kind: 'proposal';
  /** By code, as the SII wrote them. None where it has no propuesta. */
  values: Record<string, string>;
  /** What its PPM assistant offers, which it does with no propuesta too. */
  ppm: { rate: string | null; base: string | null } | SiiFailure['kind'];
}

/** The key must be there, so that a renamed field is never read as no value. */
const written = z.union([z.string(), z.number(), z.null()]).transform((value) => String(value ?? '').trim() || null);

/** `listCodBase` and the calculation's trace hold the taxpayer's identity, and are never read. */
const proposal = z
  .object({ listCodPropuestos: z.array(z.object({ codigo: integer, valor: written })).nullable() })
  .nullable();

const assistant = z.object({ cod115: written, cod563Propuesto: optionalText }).nullable();

async function readPpm(sii: Sii, { rut, period }: MonthKey) {
  const data = shaped(assistant, dataOf(await sii.ask({ name: 'ppm-rate', rut, period })));
  return { rate: data?.cod115 ?? null, base: data?.cod563Propuesto ?? null };
}

/** The F29 that the SII suggests from its own registers. It has no totals, and is not what was declared. */
export const readProposal: Read<ProposalReading> = async (sii, month) => {
  const data = shaped(proposal, dataOf(await sii.ask({ name: 'proposal', rut: month.rut, period: month.period })));
  const values = Object.fromEntries(
    (data?.listCodPropuestos ?? []).flatMap(({ codigo, valor }) => (valor ? [[codigo, valor]] : [])),
  );
  const ppm = await orOwnFailure(readPpm(sii, month));
  return {
    kind: 'proposal',
    fingerprint: Object.keys(values).join(),
    values,
    ppm: ppm instanceof SiiFailure ? ppm.kind : ppm,
  };
};
