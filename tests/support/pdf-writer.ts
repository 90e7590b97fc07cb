import { deflateSync } from 'node:zlib';

export interface PdfText {
  text: string;
  x: number;
  /** Points from the top of the page. */
  y: number;
  size?: number;
  /** `x` is where the text ends. Exact for figures only. */
  alignRight?: boolean;
  /** Degrees. */
  angle?: number;
}

/** WinAnsi has no minus sign, so the font's encoding puts it at this unused code. */
const MINUS_CODE = '\x81';

const figureWidth = (text: string, size: number) =>
  [...text].reduce((width, letter) => width + (/[.,/ ]/.test(letter) ? 0.278 : 0.556), 0) * size;

function draw({ text, x, y, size = 7, alignRight, angle = 0 }: PdfText, height: number): string {
  const literal = text.replace(/[\\()]/g, '\\$&').replaceAll('\u2212', MINUS_CODE);
  const [cos, sin] = [Math.cos, Math.sin].map((ratio) => ratio((angle * Math.PI) / 180).toFixed(4));
  const left = alignRight ? x - figureWidth(text, size) : x;
  return `BT /F1 ${size} Tf ${cos} ${sin} ${-Number(sin)} ${cos} ${left.toFixed(2)} ${height - y} Tm (${literal}) Tj ET`;
}

/** A PDF of Helvetica texts at given positions, drawn in the order given. */
export function writePdf(pages: PdfText[][], [width, height]: [number, number] = [612, 792]): Uint8Array {
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, page) => `${4 + 2 * page} 0 R`).join(' ')}] >>`,
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding << /BaseEncoding /WinAnsiEncoding /Differences [129 /minus] >> >>',
    ...pages.flatMap((texts, page) => {
      const stream = deflateSync(Buffer.from(texts.map((text) => draw(text, height)).join('\n'), 'latin1'));
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 ${width} ${height}] /Resources << /Font << /F1 3 0 R >> >> /Contents ${5 + 2 * page} 0 R >>`,
        `<< /Length ${stream.length} /Filter /FlateDecode >>\nstream\n${stream.toString('latin1')}\nendstream`,
      ];
    }),
  ];
  let file = '%PDF-1.4\n';
  const offsets = objects.map((object, index) => {
    const offset = file.length;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
    return `${String(offset).padStart(10, '0')} 00000 n \n`;
  });
  const size = objects.length + 1;
  const table = `xref\n0 ${size}\n0000000000 65535 f \n${offsets.join('')}`;
  return Buffer.from(
    `${file}${table}trailer\n<< /Size ${size} /Root 1 0 R >>\nstartxref\n${file.length}\n%%EOF\n`,
    'latin1',
  );
}
