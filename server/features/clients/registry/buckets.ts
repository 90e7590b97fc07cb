import { deflateRawSync, inflateRawSync } from 'node:zlib';

/** docs/registry.md gives the format. */
const VERSION = 1;

export type Field = string | number | null;

/** One row of a list: the RUT's body and its fields, separated by tabs. */
export const toLine = (rutBody: number, fields: readonly Field[]): string =>
  `${rutBody}\t${fields.map((field) => (typeof field === 'string' ? field.replace(/[\t\n\0]/g, ' ') : field)).join('\t')}`;

export const fieldsOf = (line: string): string[] => line.split('\t').slice(1);

export const encodeBucket = (lines: readonly string[]): Uint8Array =>
  Buffer.concat([Buffer.of(VERSION), deflateRawSync(lines.join('\n'), { memLevel: 5 })]);

export function decodeBucket(data: Uint8Array): string[] {
  if (data[0] !== VERSION)
    throw new Error(`La nómina está guardada en el formato ${data[0]}, que esta versión de Sereno no lee.`);
  return inflateRawSync(data.subarray(1), { chunkSize: 4096 }).toString('utf8').split('\n');
}
