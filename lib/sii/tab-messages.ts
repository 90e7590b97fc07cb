import type { SiiCall } from './calls.ts';
import type { TabAnswer } from './tab-session.ts';

/** The port between the side panel and the script in a tab of the SII. It carries one question at a time. */
export const TAB_PORT = 'sereno-sii-session';

export interface TabQuestions {
  /** `holder` is who signed in, as a RUT without its check digit, where the cookies say. */
  session: { question: { ask: 'session' }; answer: { signedIn: boolean; holder: string | null } };
  call: { question: { ask: 'call'; call: SiiCall; paceMs: number }; answer: TabAnswer };
}
