import type { MakeRoom } from '../messages/read-bytes.ts';
import { Refusal } from '../policy/refusal.ts';
import { endable, isEventStream } from './endable.ts';

const MOST_FOR_ONE = 32 * 2 ** 20;
const MOST_FOR_ALL = 3 * MOST_FOR_ONE;
/** Less than a server gives a request to arrive in. */
const LONGEST_WAIT_MS = 20_000;
/** So that a sender or a call that stalls cannot keep its room. */
const LONGEST_STAY_MS = 60_000;

interface Claim {
  sender: string;
  bytes: number;
}

/** Bounds the large bodies that a process holds at once. The others wait their turn unread, in their sockets. */
export class BytesInFlight {
  readonly #held = new Set<Claim>();
  readonly #waiting = new Map<Claim, () => void>();

  /** The room that `serve` makes is kept until its answer has ended. */
  async during(
    sender: string,
    serve: (makeRoom: MakeRoom) => Promise<Response | Refusal>,
    mayWait = true,
  ): Promise<Response | Refusal> {
    let leave: (() => void) | undefined;
    try {
      const outcome = await serve(async (bytes) => {
        leave = await this.#enter({ sender, bytes: Math.min(bytes, MOST_FOR_ONE) }, mayWait);
        return leave !== undefined;
      });
      if (!leave || outcome instanceof Refusal || !isEventStream(outcome) || !outcome.body) return outcome;
      const { copy, closed } = endable(outcome.body);
      void closed.then(leave);
      leave = undefined;
      return new Response(await copy(), outcome);
    } finally {
      leave?.();
    }
  }

  #enter(claim: Claim, mayWait: boolean): Promise<(() => void) | undefined> {
    return new Promise((resolve) => {
      const leave = (): void => {
        clearTimeout(timer);
        resolve(undefined);
        this.#waiting.delete(claim);
        this.#held.delete(claim);
        this.#letIn();
      };
      let timer = setTimeout(leave, mayWait ? LONGEST_WAIT_MS : 0).unref();
      this.#waiting.set(claim, () => {
        clearTimeout(timer);
        timer = setTimeout(leave, LONGEST_STAY_MS).unref();
        resolve(leave);
      });
      this.#letIn();
    });
  }

  /** In order of arrival, passing over the senders that have their share. */
  #letIn(): void {
    const full = new Set<string>();
    for (const [claim, enter] of this.#waiting) {
      const { sender, bytes } = claim;
      if (full.has(sender) || this.#heldBy(sender) + bytes > MOST_FOR_ONE) {
        full.add(sender);
        continue;
      }
      if (this.#heldBy() + bytes > MOST_FOR_ALL) return;
      this.#waiting.delete(claim);
      this.#held.add(claim);
      enter();
    }
  }

  /** With no sender, by everyone. */
  #heldBy(sender?: string): number {
    let bytes = 0;
    for (const claim of this.#held) if (!sender || claim.sender === sender) bytes += claim.bytes;
    return bytes;
  }
}
