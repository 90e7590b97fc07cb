import { expect, test } from 'vitest';
import { mailLink, readPhone, whatsAppLink } from '../../lib/domain/contact.ts';

test.each([
  ['9 1234 5678', '+56912345678'],
  ['+56 9 1234-5678', '+56912345678'],
  ['(+56) 2 2345 6789', '+56223456789'],
  ['56912345678', '+56912345678'],
  ['\u202a+56 9 1234 5678\u202c', '+56912345678'],
  ['0054 9 11 2345 6789', '+5491123456789'],
  ['1234 5678', null],
  ['+56 9 1234 567', null],
  ['5491123456789', null],
  ['5,6912E+10', null],
  ['912345678 / 987654321', null],
])('the phone %j reads as %j', (text, phone) => expect(readPhone(text)).toBe(phone));

test('text stays text in links', () => {
  const text = 'Ñandú & Cía?bcc=otro@x.example#1\n100% + $1.000';
  const mail = new URL(mailLink('a+b@empresa.example', text, text));
  expect(mail.pathname).toBe('a%2Bb@empresa.example');
  expect([...mail.searchParams]).toEqual([
    ['subject', text],
    ['body', text.replace('\n', '\r\n')],
  ]);
  const chat = new URL(whatsAppLink('+56912345678', `${text}\ud83d`));
  expect([chat.pathname, [...chat.searchParams]]).toEqual(['/56912345678', [['text', text]]]);
});
