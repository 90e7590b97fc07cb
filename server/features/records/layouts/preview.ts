import type { LayoutPreview, TaughtLayout } from '../../../../lib/contracts/layouts.ts';
import { unpack } from '../../../tax/intake/index.ts';
import { previewLayout } from '../../../tax/intake/teaching.ts';

/** Runs on the CPU pool. Of an archive, its first file is the one meant. */
export async function preview(request: {
  name: string;
  bytes: Uint8Array;
  layouts: TaughtLayout[];
}): Promise<LayoutPreview | null> {
  for await (const leaf of await unpack(request.name, request.bytes))
    return leaf.ok ? previewLayout(leaf.name, leaf.bytes, request.layouts) : null;
  return null;
}
