import { expect, test } from 'vitest';
import { internalPath } from '../../lib/client/paths.ts';
import { readTypedNumber } from '../../lib/client/typed-number.ts';
import { addSubjectRequest, credentialsRequest } from '../../lib/contracts/risk-subject.ts';

test('a pasted clave loses the spaces around it, and keeps those within', () => {
  for (const request of [addSubjectRequest, credentialsRequest])
    expect(request.parse({ siiPassword: '\u00a0 mi clave\t\r\n' }).siiPassword).toBe('mi clave');
});

test.each([
  ['69.542', 69_542],
  ['$ 41.439,89', 41_439.89],
  ['7,7%', 7.7],
  ['108.3', 108.3],
  ['0.125', 0.125],
  ['', null],
  ['1,2,3', null],
  ['1e3', null],
])('the number %j', (text, value) => expect(readTypedNumber(text)).toBe(value));

test.each([
  'https://otro.example/',
  '//otro.example',
  '/\\otro.example',
  '/\t/otro.example',
  '/.//otro.example',
  'javascript:alert(1)',
  'data:text/html,x',
  'blob:https://otro.example/x',
  'vbscript:x',
  null,
])('a redirect to %j is refused', (target) => expect(internalPath(target)).toBeNull());

test('a redirect within the app keeps its query and anchor', () => {
  expect(internalPath('/contribuyentes/quickview/1?tab=ficha#clave')).toBe(
    '/contribuyentes/quickview/1?tab=ficha#clave',
  );
});
