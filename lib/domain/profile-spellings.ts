import { searchKey } from './search-key.ts';
import type { Segment, SubjectType } from './taxpayer-profile.ts';

const TYPE_SPELLINGS: [SubjectType, RegExp][] = [
  ['company', /^(compan(y|ies)|empresas?|sociedad(es)?|(personas? ?)?juridicas?|pj)$/],
  ['individual', /^(individuals?|person|personas?|(personas? ?)?natural(es)?|pn)$/],
];

const SEGMENT_SPELLINGS: [Segment, RegExp][] = [
  ['micro', /^micro ?(empresas?)?$/],
  ['small', /^(small|pequenas? ?(empresas?)?)$/],
  ['medium', /^(medium|medianas? ?(empresas?)?)$/],
  ['large', /^(large|gran(des?)? ?(empresas?|contribuyentes?)?)$/],
  ['person', /^(person|personas?( natural(es)?)?)$/],
];

function reader<Value>(spellings: [Value, RegExp][]) {
  return (text: string): Value | null => {
    const key = searchKey(text).replace(/[-_]/g, ' ');
    return spellings.find(([, spelling]) => spelling.test(key))?.[0] ?? null;
  };
}

/** From our identifier or a Spanish name, in any case: `company`, `Empresa`, `PERSONA_JURIDICA`. */
export const readSubjectType = reader(TYPE_SPELLINGS);

export const readSegment = reader(SEGMENT_SPELLINGS);
