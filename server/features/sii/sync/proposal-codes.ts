import type { SiiProposal } from '../../../../lib/contracts/proposal.ts';
import { SiiFailure } from '../../../../lib/sii/failure.ts';
import type { ProposalReading } from '../../../../lib/sii/proposal.ts';
import { f29, lineOf } from '../../../tax/forms/f29/lines.ts';

/** Its decimals follow a point, and it has no thousands separator. */
function numberOf(code: string, text: string): number {
  const isWhole = lineOf(code)?.unit === 'pesos' || lineOf(code)?.unit === 'count';
  if (!(isWhole ? /^-?\d{1,15}(\.0{1,2})?$/ : /^\d{1,15}([.,]\d+)?$/).test(text))
    throw new SiiFailure('unexpected', `code ${code}`);
  return Number(text.replace(',', '.'));
}

/** Keeps the form's amounts alone: it numbers the name, RUT and address as it does them. */
export function proposalOf({ values, ppm }: ProposalReading): Omit<SiiProposal, 'at'> {
  const offered: Record<string, string | null> =
    typeof ppm === 'string' ? {} : { [f29.ppmRate.code]: ppm.rate, [f29.ppmBase.code]: ppm.base };
  const amounts = Object.entries<string | null>({ ...offered, ...values }).flatMap(([code, text]) => {
    const line = lineOf(code);
    return text && line && line.unit !== 'tick' ? [[code, numberOf(code, text)]] : [];
  });
  return { proposed: Object.keys(values).length > 0, codes: Object.fromEntries(amounts) };
}
