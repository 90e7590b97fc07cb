const EVENT = 'unhandledRejection';

function ignoreIfFromPdfJs(reason: unknown): void {
  const fromPdfJs =
    reason instanceof Error && /^(XRef\w+|ParserEOFException|FormatError|AbortException)$/.test(reason.name);
  if (!fromPdfJs && process.listeners(EVENT).every((listener) => listener === ignoreIfFromPdfJs)) throw reason;
}

/** PDF.js fetches pages ahead and never awaits those that are damaged, and Node would end the process for it. */
export async function withoutStrayRejections<Result>(read: () => Promise<Result>): Promise<Result> {
  process.on(EVENT, ignoreIfFromPdfJs);
  try {
    return await read();
  } finally {
    await new Promise((resolve) => setImmediate(resolve));
    process.off(EVENT, ignoreIfFromPdfJs);
  }
}
