import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { isDisplayedFrame } from './beside/displayed';
import { copyTable } from './beside/table';

/** Injected by "Guardar esta tabla". */
export default defineUnlistedScript(() => (isDisplayedFrame() ? copyTable() : null));
