import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { isDisplayedFrame } from './beside/displayed';
import { copyRows } from './beside/form';

/** Injected by "Revisar este F29". */
export default defineUnlistedScript(() => (isDisplayedFrame() ? copyRows() : null));
