import { listed } from '../../../engine/evidence.ts';
import { missingData, NOT_APPLICABLE, type Result, resultOf } from '../../../engine/rule.ts';
import type { Facts } from '../../../facts/facts.ts';
import type { RecordsRule } from '../../../facts/scopes.ts';
import { awaitsReturn, eachYear, lacksF22 } from '../filed.ts';
import type { Year } from '../years.ts';

/** Those on the return in force. A PDF of the same return, uploaded later, does not carry them. */
export function observationsOf({ period, returns }: Year, { parts }: Facts) {
  const inForce = returns.at(-1)?.folio;
  return parts
    .flatMap((part) => (part.kind === 'f22' && part.period === period ? part : []))
    .flatMap(({ returns: own, origin }) =>
      own.flatMap(({ folio, observations }) =>
        observations && (!inForce || folio === inForce) ? { observations, origin } : [],
      ),
    )
    .at(-1);
}

/** They are the SII's word, so they stand even where the return's figures are in doubt. */
function check(year: Year, facts: Facts): Result {
  const { period } = year;
  if (year.returns.length === 0) return awaitsReturn(year, facts) ? lacksF22(year) : NOT_APPLICABLE;
  const source = observationsOf(year, facts);
  if (!source) return missingData([{ input: 'f22-observations', period }]);
  return resultOf(
    source.observations.map(({ code, text, url }) => ({
      period,
      subject: code || text,
      amount: 0,
      message: `El SII observó el F22 por la renta de ${period}: «${[code, text].filter(Boolean).join(': ')}».`,
      facts: [text],
      evidence: listed([
        {
          kind: 'note',
          file: source.origin.name,
          line: null,
          period,
          text: [code, text, url].filter(Boolean).join(' · '),
        },
      ]),
    })),
  );
}

export const f22Observed: RecordsRule = {
  id: 'f22-observed',
  title: 'F22 observado por el SII',
  class: 'signal',
  area: 'renta',
  description: 'Las observaciones del SII al F22 vigente, con sus propias palabras.',
  forClient: 'El SII observó su declaración de renta.',
  basis: 'Código Tributario arts. 33 y 59',
  innocentCauses: ['Ya se corrigió, y el SII aún no la levanta.', 'Nace de una declaración jurada de un tercero.'],
  nextStep: 'Abre la observación en sii.cl, en «Consultar estado de declaración», y corrígela o respóndela.',
  gravity: 0.2,
  check: (facts) => eachYear(facts, (year) => check(year, facts)),
};
