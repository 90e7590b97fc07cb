import jpeg from 'jpeg-js';
import { PNG } from 'pngjs';
import { formatInteger } from '../../../lib/domain/pesos.ts';
import { renderPdf } from '../pdf/render.ts';

/** A PNG is unpacked whole for every PDF, however little its file weighs. */
const MOST_PNG_SIDE = 2000;
const MOST_JPEG_MEGAPIXELS = 16;

const DAMAGED = {
  problem: 'La imagen del logo está dañada o incompleta, o es demasiado grande. Guárdala de nuevo como PNG o JPEG.',
};
const TOO_WIDE = {
  problem: `El logo mide más de ${formatInteger(MOST_PNG_SIDE)} píxeles por lado. Usa uno más pequeño.`,
};

/** The logo as a `data:` URL, once it has been decoded whole and a PDF has been drawn with it. Run it under a budget. */
export async function readLogo(file: Uint8Array): Promise<{ url: string } | { problem: string }> {
  const bytes = Buffer.from(file);
  const startsWith = (hex: string) => bytes.toString('hex', 0, 8).startsWith(hex);
  const isPng = startsWith('89504e470d0a1a0a');
  if (!isPng && !startsWith('ffd8ff'))
    return { problem: 'El logo debe ser una imagen PNG o JPEG, y este archivo no lo es.' };
  try {
    if (isPng) {
      // A decoder believes the last header, and allocates for it before it reads a pixel.
      if (bytes.lastIndexOf('IHDR') !== 12) return DAMAGED;
      if (Math.max(bytes.readUInt32BE(16), bytes.readUInt32BE(20)) > MOST_PNG_SIDE) return TOO_WIDE;
      PNG.sync.read(bytes);
    } else jpeg.decode(bytes, { maxResolutionInMP: MOST_JPEG_MEGAPIXELS, tolerantDecoding: false });
    const url = `data:image/${isPng ? 'png' : 'jpeg'};base64,${bytes.toString('base64')}`;
    await renderPdf('Logo', { content: { image: url, fit: [100, 100] } });
    return { url };
  } catch {
    return DAMAGED;
  }
}
