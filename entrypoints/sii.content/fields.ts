import { type Label, labelNaming } from './labels';

export type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** Never a password, and never what the user cannot see. */
const READABLE_TYPES = new Set(['text', 'search', 'tel', 'number', 'textarea', 'select-one']);
const NAMING_ATTRIBUTES = ['name', 'id', 'class', 'placeholder', 'aria-label', 'ng-model', 'formcontrolname'];

export const isField = (node: Node): node is Field => /^(?:INPUT|SELECT|TEXTAREA)$/.test(node.nodeName);

export const isReadable = (field: Field): boolean => READABLE_TYPES.has(field.type);

export function fieldLabel(field: Field): Label {
  const names = NAMING_ATTRIBUTES.map((attribute) => field.getAttribute(attribute) ?? '').join(' ');
  const words = names.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/(?<![a-z])(?:txt)?rut(?!a|in)/gi, ' rut ');
  return labelNaming(`${field.closest('label')?.firstChild?.textContent ?? ''} ${words}`);
}

export function fieldText(field: Field): string {
  const text = field instanceof HTMLSelectElement ? (field.selectedOptions[0]?.text ?? '') : field.value;
  // Nine digits are too many for a RUT that lacks its check digit. Eight are not, so those stay bare.
  return /^\s*\d{9}\s*$/.test(text) && fieldLabel(field) === 'rut' ? text.replace(/\d\s*$/, '-$&') : text;
}
