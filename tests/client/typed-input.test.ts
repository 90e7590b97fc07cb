import { expect, test } from 'vitest';
import { readPastedRuts } from '../../lib/client/pasted-ruts.ts';
import { internalPath } from '../../lib/client/paths.ts';
import { readTypedNumber } from '../../lib/client/typed-number.ts';

test.each([
  ['RUT\tNombre\r\n76.900.101-8\tViña, Ñirre\r\n', [['76.900.101-8', 'Viña, Ñirre']]],
  ['1;Viña Ñirre;76900101-8', [['76900101-8', 'Viña Ñirre']]],
  ['76.900.101−8 Viña Ñirre', [['76.900.101−8', 'Viña Ñirre']]],
  ['Viña Ñirre 76.900.101-8', [['76.900.101-8', 'Viña Ñirre']]],
  [' 76900101 - 8 ', [['76900101 - 8', null]]],
  [
    '76900101-8, 76900100-k 9000001-2',
    [
      ['76900101-8', null],
      ['76900100-k', null],
      ['9000001-2', null],
    ],
  ],
  [
    '769001018 90000012',
    [
      ['769001018', null],
      ['90000012', null],
    ],
  ],
  ['769k00101-8', [['769k00101-8', null]]],
  [
    '76900101-8, 769k00101-8',
    [
      ['76900101-8', null],
      ['769k00101-8', null],
    ],
  ],
  ['\n\n', []],
])('pasted %j', (text, expected) => {
  expect(readPastedRuts(text).map(({ rut, name }) => [rut, name])).toEqual(expected);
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
