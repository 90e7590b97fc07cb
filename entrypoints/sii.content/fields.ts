import { type Label, labelNaming } from './labels';

export type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** Never a password, and never what the user cannot see. */
const READABLE_TYPES = new Set(['text', 'search', 'tel', 'number', 'textarea', 'select-one']);
const NAMING_ATTRIBUTES = ['name', 'id', 'class', 'placeholder', 'aria-label', 'ng-model', 'formcontrolname'];

export const isField = (node: Node): node is Field => /^(?:INPUT|SELECT|TEXTAREA)$/.test(node.nodeName);

export const isReadable = (field: Field): boolean => READABLE_TYPES.has(field.type);

const CHECK_DIGIT_NAME = /(?<![a-z])(?:dv|d[ií]g(?:ito)?|verificador)(?![a-z])|rutdv/i;

function namesOf(field: Field): string {
  const names = NAMING_ATTRIBUTES.map((attribute) => field.getAttribute(attribute) ?? '').join(' ');
  return `${field.closest('label')?.firstChild?.textContent ?? ''} ${names.replace(/([a-z])([A-Z])/g, '$1 $2')}`;
}

export function fieldLabel(field: Field): Label {
  const names = namesOf(field);
  return CHECK_DIGIT_NAME.test(names) ? 'rut' : labelNaming(names.replace(/(?<![a-z])(?:txt)?rut(?!a|in)/gi, ' rut '));
}

/** A field for the check digit reads as the whole RUT, with the number of the field before it. */
export function fieldText(field: Field, previous: Field | undefined): string {
  const text = (field instanceof HTMLSelectElement ? (field.selectedOptions[0]?.text ?? '') : field.value).trim();
  if (previous && text.length === 1 && CHECK_DIGIT_NAME.test(namesOf(field)) && fieldLabel(previous) === 'rut')
    return `${previous.value.trim()}-${text}`;
  // Nine digits are too many for a RUT that lacks its check digit. Eight are not, so those stay bare.
  return /^\d{9}$/.test(text) && fieldLabel(field) === 'rut' ? text.replace(/\d$/, '-$&') : text;
}
