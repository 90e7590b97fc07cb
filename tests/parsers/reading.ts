import { type FileReading, type RefusedFile, readFile } from '../../server/tax/intake/index.ts';
import { documentAt } from '../../server/tax/records/rcv/document-rows.ts';

export const RUT = '76900101-8';
export const SALES_NAME = `RCV_VENTA_${RUT}_202605.csv`;
export const PURCHASES_NAME = `RCV_COMPRA_REGISTRO_${RUT}_202605.csv`;

type Input = string | string[] | Uint8Array;

export const bytesOf = (input: Input): Uint8Array =>
  input instanceof Uint8Array ? input : Buffer.from(Array.isArray(input) ? `${input.join('\n')}\n` : input);

export async function read(input: Input, name = SALES_NAME): Promise<FileReading> {
  const reading = await readFile(name, bytesOf(input));
  if (!reading.ok) throw new Error(`Refused: ${reading.message}`);
  return reading;
}

export async function refusal(input: Input, name = SALES_NAME): Promise<RefusedFile> {
  const reading = await readFile(name, bytesOf(input));
  if (reading.ok) throw new Error(`Read as ${reading.kind}, with ${reading.documents} documents`);
  return reading;
}

export function registerOf({ content }: FileReading) {
  if (!('documents' in content)) throw new Error(`Read as ${content.kind}`);
  return content;
}

export function rowsOf(reading: FileReading) {
  const { documents } = registerOf(reading);
  return Array.from({ length: documents.count }, (_, row) => documentAt(documents, row));
}

export function filingsOf({ content }: FileReading) {
  if (content.kind !== 'filings') throw new Error(`Read as ${content.kind}`);
  return content.filings.map(({ part }) => part);
}

export const returnsOf = (reading: FileReading) => filingsOf(reading).flatMap(({ returns }) => returns);

export const linesOf = ({ problems }: FileReading) => problems.map(({ line }) => line);
