import { expect, it } from 'vitest';
import { formatRut, isPlaceholderBody, readRut, splitRut } from '../../lib/domain/rut.ts';
import { searchKey } from '../../lib/domain/search-key.ts';

const DASHES = ['\u2212', '\u2010', '\u2011', '\u2012', '\u2013', '\u2014', '\u2015'];

it.each([
  ['76.900.100-k', '76900100-K'],
  ['76900100-K', '76900100-K'],
  ...DASHES.map((dash) => [`76.900.101${dash}8`, '76900101-8']),
  [' 76900101 - 8 ', '76900101-8'],
  ['76\u00a0900\u00a0101\u00a0-\u00a08', '76900101-8'],
  ['09.000.001-2', '9000001-2'],
  ['78,206,666-8', '78206666-8'],
  ['80.001-5', '80001-5'],
])('reads %j as %s', (text, rut) => {
  expect(readRut(text)).toEqual({ ok: true, rut });
});

it.each([
  ['00.000.000-0', /cero/],
  ['769k00101-8', /solo lleva números/],
  ['76900101-7', /dígito verificador.*76\.900\.101-7/],
  ['100.200.300-3', /demasiado largo/],
  ['55555555-5', /genérico/],
  ['66666666-6', /genérico/],
  ['', /Ingresa/],
])('refuses %j, naming the cause', (text, cause) => {
  expect(readRut(text)).toEqual({ ok: false, message: expect.stringMatching(cause) });
});

it('never truncates a long RUT, and knows the placeholders', () => {
  expect(splitRut('100.200.300-3')).toEqual({ body: 100_200_300, checkDigit: '3' });
  expect([55_555_555, 66_666_666, 76_900_101].map(isPlaceholderBody)).toEqual([true, true, false]);
});

it('shows which RUT a number typed without its check digit would be', () => {
  const reading = readRut('76900108');
  expect(reading.ok && formatRut(reading.rut)).toBe('7.690.010-8');
});

it('searches for any printed form alike', () => {
  expect(new Set(['76.900.100-k', '76900100 \u2212 K', ' 76900100-K'].map(searchKey))).toEqual(new Set(['76900100-k']));
});

it('searches for any apostrophe alike', () => {
  expect(new Set(["O'Higgins", 'O’Higgins', 'O‘Higgins', 'O´Higgins', 'O`Higgins'].map(searchKey))).toEqual(
    new Set(["o'higgins"]),
  );
});
