import { addAbortListener } from 'node:events';
import { Readable } from 'node:stream';
import { endOfTurn } from '@gatehouse/shared';
import type { Dispatcher } from 'undici';
import { timedOut, unusable } from '../upstream/failure.ts';
import { MAX_ANSWER_BYTES } from '../upstream/upstream.ts';

export interface HttpAnswer {
  status: number;
  headers: Dispatcher.ResponseData['headers'];
  /** Its `Content-Type`, in lower case. */
  type: string;
  /** An event stream as it comes, and anything else whole. */
  body: Readable | string;
}

/** One request, on undici's lowest layer. Its `request` builds a stream for each answer, at a cost that shows. */
export class RoundTrip implements Dispatcher.DispatchHandler {
  readonly #timeoutSeconds: number;
  readonly #answer = Promise.withResolvers<HttpAnswer>();
  readonly #chunks: Buffer[] = [];
  #bytes = 0;
  #head?: Omit<HttpAnswer, 'body'>;
  #events?: Readable;
  #controller?: Dispatcher.DispatchController;
  #failure?: Error;
  #listener?: Disposable;
  #silence?: NodeJS.Timeout;

  /** A body that is no stream may be silent for so long. */
  constructor(timeoutSeconds: number) {
    this.#timeoutSeconds = timeoutSeconds;
  }

  /** Sends nothing if it has been aborted already. */
  send(pool: Dispatcher, request: Dispatcher.DispatchOptions, signal: AbortSignal): Promise<HttpAnswer> {
    if (this.#failure || signal.aborted) return Promise.reject(this.#failure ?? signal.reason);
    this.#listener = addAbortListener(signal, () => this.abort(signal.reason));
    pool.dispatch(request, this);
    // Answers that arrive together go on together, as requests do in the guard.
    return this.#answer.promise.finally(endOfTurn);
  }

  abort(reason: Error): void {
    this.#fail(reason);
    this.#controller?.abort(reason);
  }

  onRequestStart(controller: Dispatcher.DispatchController): void {
    this.#controller = controller;
    if (this.#failure) controller.abort(this.#failure);
  }

  onResponseStart(
    controller: Dispatcher.DispatchController,
    status: number,
    headers: HttpAnswer['headers'],
  ): void {
    if (status < 200) return;
    this.#head = { status, headers, type: String(headers['content-type']).toLowerCase() };
    if (status !== 200 || !this.#head.type.startsWith('text/event-stream')) {
      const seconds = this.#timeoutSeconds;
      this.#silence = setTimeout(() => this.abort(timedOut(seconds)), seconds * 1000);
      return;
    }
    this.#events = new Readable({
      read: () => controller.resume(),
      destroy: (error, done) => {
        this.#controller?.abort(error ?? new Error('the stream is no longer read'));
        done(error);
      },
    });
    // Until the events are read, an error would have nobody to hear it.
    this.#events.on('error', () => {});
    this.#answer.resolve({ ...this.#head, body: this.#events });
  }

  onResponseData(controller: Dispatcher.DispatchController, chunk: Buffer): void {
    if (this.#events) {
      if (!this.#events.push(chunk)) controller.pause();
      return;
    }
    this.#silence?.refresh();
    this.#chunks.push(chunk);
    this.#bytes += chunk.length;
    if (this.#bytes > MAX_ANSWER_BYTES) this.abort(unusable(`the answer is over ${MAX_ANSWER_BYTES} bytes`));
  }

  onResponseEnd(): void {
    this.#controller = undefined;
    this.#stopWatching();
    if (this.#events) this.#events.push(null);
    else if (this.#head)
      this.#answer.resolve({ ...this.#head, body: Buffer.concat(this.#chunks).toString() });
  }

  onResponseError(_controller: Dispatcher.DispatchController, error: Error): void {
    this.#controller = undefined;
    this.#fail(error);
  }

  #fail(reason: Error): void {
    this.#failure ??= reason;
    this.#stopWatching();
    this.#events?.destroy(this.#failure);
    // Before `send`, nobody holds the promise.
    if (this.#listener) this.#answer.reject(this.#failure);
  }

  #stopWatching(): void {
    clearTimeout(this.#silence);
    this.#listener?.[Symbol.dispose]();
  }
}
