import { endOfTurn } from '@gatehouse/shared';

/** A light response that says `isWhole` is spared building its `Headers`. */
export function isEventStream(response: Response): boolean {
  return !('isWhole' in response) && /^text\/event-stream/i.test(response.headers.get('content-type') ?? '');
}

/** A copy of a stream. `endWith` cancels the source, and closes the copy cleanly after a final event. */
export function endable(stream: ReadableStream<Uint8Array>): {
  /** Call it once. It gives plain bytes for a stream that ends at once with its first chunk, as a quick answer does. */
  copy(): Promise<ReadableStream | Uint8Array>;
  endWith(event: string | undefined): void;
  closed: Promise<void>;
} {
  const source = stream.getReader();
  let finalEvent: string | undefined;

  async function copy(): Promise<ReadableStream | Uint8Array> {
    const ahead = [source.read(), source.read()];
    // An error is met again below.
    const [first, second] = (await Promise.race([Promise.all(ahead).catch(() => {}), endOfTurn()])) ?? [];
    if (first?.value && second?.done && !finalEvent) return first.value;
    return new ReadableStream({
      async pull(controller) {
        const { done, value } = await (ahead.shift() ?? source.read());
        if (!done) return controller.enqueue(value);
        if (finalEvent) controller.enqueue(Buffer.from(finalEvent));
        controller.close();
      },
      cancel: (reason) => source.cancel(reason),
    });
  }

  function endWith(event: string | undefined): void {
    finalEvent ??= event;
    // This makes a pending read finish as `done`.
    source.cancel().catch(() => {});
  }

  return { copy, endWith, closed: source.closed.catch(() => {}) };
}
