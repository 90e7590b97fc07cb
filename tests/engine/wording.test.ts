import { expect, test } from 'vitest';
import { enumerate } from '../../server/tax/engine/wording.ts';

test('a list ends in «y», or in «e» before the sound of i', () => {
  const lists = [['UTM'], ['IPC', 'UF', 'UTM'], ['UTM', 'IPC'], ['IPC', 'interés penal']];
  expect(lists.map(enumerate)).toEqual(['UTM', 'IPC, UF y UTM', 'UTM e IPC', 'IPC e interés penal']);
});
