/**
 * Standard error. Requests that go on in step share one write, made before any of them takes its next step.
 * A line that cannot be written, as on a full disk, is lost and the server goes on.
 */
export function logStream(): { writable: true; write(line: string): void } {
  let unwritten = '';

  function flush(): void {
    if (unwritten) process.stderr.write(unwritten);
    unwritten = '';
  }

  process.stderr.on('error', () => {});
  process.once('exit', flush);
  return {
    // Without this, pino takes a lone argument for its options, and logs to standard output.
    writable: true,
    write(line) {
      if (!unwritten) queueMicrotask(flush);
      unwritten += line;
    },
  };
}
