/**
 * Never runs a job twice at once: calls that come meanwhile make one more run, after `gapMs`.
 * A failure is dropped, since the alarm or the next connection asks again.
 */
export function coalesce(job: () => Promise<void>, gapMs = 0): () => void {
  let running = false;
  let wanted = false;

  async function drain() {
    running = true;
    while (wanted) {
      wanted = false;
      await job().catch(() => {});
      if (wanted) await new Promise((resume) => setTimeout(resume, gapMs));
    }
    running = false;
  }

  return () => {
    wanted = true;
    if (!running) void drain();
  };
}
