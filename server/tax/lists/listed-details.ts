import type { ListedDetails } from '../../../lib/contracts/assignment.ts';

type Detail = keyof ListedDetails;

const LONGEST_CELL = 300;

/** A heading is the first of these that it matches, so the owner's e-mail is not the contact's. */
const HEADINGS: [Detail, RegExp][] = [
  ['owner', /^(nombre|correo|e?mail)?(del?)?(responsable|encargad[oa]|analista|acargo|asignad[oa]a?)$/],
  ['contactEmail', /^(correo(electronico)?|e?mail)(del?)?(contacto|cliente|empresa)?1?$/],
  [
    'contactPhone',
    /^(n|nro|numero)?(de)?(tel(efono)?|fono|cel(ular)?|movil|whatsapp)(del?)?(contacto|cliente|empresa)?1?$/,
  ],
  ['contactName', /^((nombre|persona)(del?)?)?contacto$/],
];

export const detailOf = (headingKey: string): Detail | undefined =>
  HEADINGS.find(([, pattern]) => pattern.test(headingKey))?.[0];

/** A row's owner and contact as they were written. Of two columns for one detail, the first that is filled counts. */
export function readDetails(columns: readonly (Detail | undefined)[], cells: readonly string[]): ListedDetails {
  const details: ListedDetails = {};
  for (const [index, detail] of columns.entries())
    if (detail && cells[index]) details[detail] ??= cells[index].slice(0, LONGEST_CELL);
  return details;
}
