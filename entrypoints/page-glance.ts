import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import type { PageOffer } from '@/lib/contracts/shell';
import { isDisplayedFrame } from './beside/displayed';
import { showsF29 } from './beside/form';
import { tableKind } from './beside/table';

/** Tells the open panel what this frame has to offer, and nothing of what it says. */
export default defineUnlistedScript((): PageOffer | null =>
  isDisplayedFrame() ? { f29: showsF29(), table: tableKind() } : null,
);
