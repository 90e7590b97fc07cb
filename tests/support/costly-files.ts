import { constants, deflateRawSync } from 'node:zlib';

const MEGABYTE = 2 ** 20;

/** One page, whose content is object 4. Readers rebuild the missing table of offsets. */
function pdfWith(streams: [dictionary: string, data: string][], resources = ''): Buffer {
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    '<< /Type /Pages /Count 1 /Kids [3 0 R] >>',
    `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources << ${resources} >> /Contents 4 0 R >>`,
    ...streams.map(([dictionary, data]) => `<< ${dictionary} /Length ${data.length} >>\nstream\n${data}\nendstream`),
  ];
  const body = objects.map((object, at) => `${at + 1} 0 obj\n${object}\nendobj\n`).join('');
  return Buffer.from(`%PDF-1.4\n${body}trailer\n<< /Root 1 0 R >>\n%%EOF\n`, 'latin1');
}

/** About 2 MB that inflate to a gigabyte, behind a second filter. */
export function inflatingPdf(): Buffer {
  const block = deflateRawSync(Buffer.alloc(MEGABYTE, ' '), { finishFlush: constants.Z_FULL_FLUSH }).toString('hex');
  return pdfWith([['/Filter [/ASCIIHexDecode /FlateDecode]', `789c${block.repeat(1024)}0300>`]]);
}
