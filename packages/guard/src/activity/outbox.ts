import { randomUUID } from 'node:crypto';
import {
  ACTIVITY_PATH,
  type ActivityBatch,
  type ActivityGap,
  MAX_ACTIVITY_BATCH,
  MAX_SERVER_API_BYTES,
  type ReportedCall,
} from '@gatehouse/shared';
import { type ServerApiClient, ServerApiRefusal } from '../server-api/client.ts';
import type { Logger } from '../settings/options.ts';
import { bytesOf, type Room } from './room.ts';

/** As JSON a call's text can take three times its bytes in memory, and its ids come on top. */
const MAX_BATCH_BYTES = MAX_SERVER_API_BYTES / 8;
const GATHER_MS = 1000;
/** An issuer that does not know this server will not have changed its mind in a second. */
const UNWELCOME_MS = 15_000;
const TRIES_IF_REFUSED = 3;

interface Parts {
  api: Pick<ServerApiClient, 'post'>;
  room: Room;
  logger: Logger;
}

/** One resource's calls on their way to the issuer, a batch at a time. Its timer keeps no process alive. */
export class Outbox {
  readonly #resource: string;
  readonly #parts: Parts;
  readonly #reporter = randomUUID();
  readonly #calls: ReportedCall[] = [];
  #gap?: ActivityGap;
  /** It may have been stored although no answer came, so it never changes. */
  #batch?: ActivityBatch;
  #sequence = 0;
  #refusals = 0;
  #timer?: NodeJS.Timeout;
  #sending?: Promise<void>;
  #lastCause?: string;
  #isClosed = false;

  constructor(resource: string, parts: Parts) {
    this.#resource = resource;
    this.#parts = parts;
  }

  /** How many calls the issuer has not been told of. */
  get unsent(): number {
    const gaps = [this.#gap ?? [], this.#batch?.gaps ?? []].flat();
    return gaps.reduce(
      (sum, { count }) => sum + count,
      this.#calls.length + (this.#batch?.calls.length ?? 0),
    );
  }

  add(call: ReportedCall): void {
    if (this.#parts.room.take(call)) this.#calls.push(call);
    else this.leaveOut(call.time);
    // A full batch has nothing to wait for, unless the issuer has just failed.
    if (this.#calls.length === MAX_ACTIVITY_BATCH && !this.#sending && !this.#lastCause) {
      clearTimeout(this.#timer);
      this.#timer = undefined;
      this.#sendIn(0);
    } else this.#sendIn(GATHER_MS);
  }

  leaveOut(from: number, until: number = from, count = 1): void {
    const gap = this.#gap ?? { resource: this.#resource, from, until, count: 0 };
    this.#gap = {
      ...gap,
      from: Math.min(gap.from, from),
      until: Math.max(gap.until, until),
      count: gap.count + count,
    };
    this.#sendIn(GATHER_MS);
  }

  /** Makes one last attempt. */
  async close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    await this.#sending;
    await this.#send();
  }

  #sendIn(ms: number): void {
    if (this.#timer || this.#isClosed) return;
    this.#timer = setTimeout(() => {
      this.#sending = this.#send().then((pauseMs) => {
        this.#timer = this.#sending = undefined;
        if (this.unsent > 0) this.#sendIn(pauseMs);
      });
    }, ms).unref();
  }

  /** Sends until less than a batch is left, or at the close nothing. Gives how long to wait before the next time. */
  async #send(): Promise<number> {
    while (this.unsent > 0) {
      this.#batch ??= this.#nextBatch();
      try {
        await this.#parts.api.post(ACTIVITY_PATH, this.#batch);
      } catch (error) {
        return this.#failed(this.#batch, error as Error);
      }
      this.#letGo(this.#batch);
      if (this.#lastCause) this.#parts.logger.info({ resource: this.#resource }, 'reporting activity again');
      this.#lastCause = undefined;
      const isLessThanBatch =
        this.#calls.length < MAX_ACTIVITY_BATCH && howManyFit(this.#calls) === this.#calls.length;
      if (isLessThanBatch && !this.#isClosed) break;
    }
    return GATHER_MS;
  }

  #nextBatch(): ActivityBatch {
    const gaps = this.#gap ? [this.#gap] : [];
    this.#gap = undefined;
    const calls = this.#calls.splice(0, howManyFit(this.#calls));
    return { reporter: this.#reporter, sequence: ++this.#sequence, calls, gaps };
  }

  #failed(batch: ActivityBatch, error: Error): number {
    const { message: cause } = error;
    if (cause !== this.#lastCause)
      this.#parts.logger.warn({ resource: this.#resource, cause }, 'cannot report activity');
    this.#lastCause = cause;
    if (!(error instanceof ServerApiRefusal)) return GATHER_MS;
    // Neither is about this batch, so the next would fare no better.
    if (error.status === 401 || error.status === 404) return UNWELCOME_MS;
    if (++this.#refusals < TRIES_IF_REFUSED) return GATHER_MS;

    this.#letGo(batch);
    for (const { time } of batch.calls) this.leaveOut(time);
    for (const { from, until, count } of batch.gaps) this.leaveOut(from, until, count);
    return batch.calls.length > 0 ? GATHER_MS : UNWELCOME_MS;
  }

  #letGo({ calls }: ActivityBatch): void {
    for (const call of calls) this.#parts.room.giveBack(call);
    this.#batch = undefined;
    this.#refusals = 0;
  }
}

function howManyFit(calls: ReportedCall[]): number {
  let [count, bytes] = [0, 0];
  for (const call of calls.slice(0, MAX_ACTIVITY_BATCH)) {
    bytes += bytesOf(call);
    if (bytes > MAX_BATCH_BYTES) break;
    count++;
  }
  return count;
}
