import type { MonthKey } from './calls.ts';
import type { Sii } from './transport.ts';

/** A fingerprint changes with what the SII holds, and is empty where it holds nothing. */
export type Fingerprinted<Content> = { fingerprint: string } & (Content | { kind: 'unchanged' });

/** Makes a cheap call, and the costly ones only if that differs from the `known` fingerprint. Throws `SiiFailure`. */
export type Read<Content> = (sii: Sii, month: MonthKey, known: string | null) => Promise<Fingerprinted<Content>>;
