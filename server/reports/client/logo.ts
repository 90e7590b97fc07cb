import { formatInteger } from '../../../lib/domain/pesos.ts';
import { renderPdf } from '../pdf/render.ts';

/** A PNG is unpacked whole for every PDF, however little its file weighs. */
const MOST_PNG_SIDE = 2000;

const DAMAGED = { problem: 'La imagen del logo está dañada o incompleta. Guárdala de nuevo como PNG o JPEG.' };

/** The logo as a `data:` URL, once a PDF has been drawn with it. */
export async function readLogo(file: Uint8Array): Promise<{ url: string } | { problem: string }> {
  const bytes = Buffer.from(file);
  const startsWith = (hex: string) => bytes.toString('hex', 0, 8).startsWith(hex);
  const isPng = startsWith('89504e470d0a1a0a');
  if (!isPng && !startsWith('ffd8ff'))
    return { problem: 'El logo debe ser una imagen PNG o JPEG, y este archivo no lo es.' };
  const isWhole = isPng
    ? bytes.includes('IEND', 24)
    : bytes.includes('ffd9', bytes.lastIndexOf('ffda', -1, 'hex'), 'hex');
  if (!isWhole) return DAMAGED;
  if (isPng && Math.max(bytes.readUInt32BE(16), bytes.readUInt32BE(20)) > MOST_PNG_SIDE)
    return { problem: `El logo mide más de ${formatInteger(MOST_PNG_SIDE)} píxeles por lado. Usa uno más pequeño.` };
  const url = `data:image/${isPng ? 'png' : 'jpeg'};base64,${bytes.toString('base64')}`;
  try {
    await renderPdf('Logo', { content: { image: url, fit: [100, 100] } });
    return { url };
  } catch {
    return DAMAGED;
  }
}
