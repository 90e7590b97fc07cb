import { RUT_DASHES, readRut } from '@/lib/domain/rut';

const WITH_DASH = new RegExp(`\\d[\\d.]*\\s*[${RUT_DASHES}]\\s*[\\dk](?![\\da-z])`, 'gi');

/** The RUT in a selection, which seldom ends exactly at it. Failing that its text, for the form to say what is wrong. */
export function rutInSelection(selection: string): string {
  const candidates = [selection, ...(selection.match(WITH_DASH) ?? [])];
  for (const reading of candidates.map(readRut)) if (reading.ok) return reading.rut;
  return (candidates[1] ?? selection).trim().slice(0, 40);
}
