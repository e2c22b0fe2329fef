import { InFlight, isEndlessMethod } from '@gatehouse/shared';
import type { Message } from '../messages/message.ts';
import type { RevocationList } from '../revocation/revocation-list.ts';
import type { VerifiedToken } from '../tokens/verify.ts';
import { endable, isEventStream } from './endable.ts';
import { cutOffEvent, stoppingEvent } from './last-event.ts';

const LONGEST_TIMER_MS = 2 ** 31 - 1;

interface OpenStream {
  token?: VerifiedToken;
  /** It would never end by itself. */
  isEndless: boolean;
  end(): void;
  /** Ends it, and says that the server is stopping. */
  stop?(): void;
}

/** The event streams that the guard has let out, so that it can end them. */
export class OpenStreams {
  readonly #streams = new InFlight<OpenStream>();
  readonly #now: () => number;
  readonly #revocations: RevocationList;
  #isShuttingDown = false;

  constructor(now: () => number, revocations: RevocationList) {
    this.#now = now;
    this.#revocations = revocations;
  }

  get isShuttingDown(): boolean {
    return this.#isShuttingDown;
  }

  /** Gives the response to send in its place. One that is no event stream is returned as it is, and has `ended`. */
  watch(
    response: Response,
    messages: Message[],
    token: VerifiedToken | undefined,
    ended?: () => void,
  ): Response | Promise<Response> {
    // The type comes first, because asking a light response for its body makes it build a stream.
    if (!isEventStream(response) || !response.body) {
      ended?.();
      return response;
    }
    const answersCalls = messages.length > 0 && messages.every(({ method }) => method === 'tools/call');
    const { copy, endWith, closed } = endable(response.body);
    const end = (): void => endWith(answersCalls ? cutOffEvent(messages) : undefined);
    const isEndless = messages.length === 0 || messages.some(({ method }) => isEndlessMethod(method));
    const stream = { token, isEndless, end, stop: () => endWith(stoppingEvent(messages)) };

    // A call that was let in may outlast its token: cutting it off would hide whether it took effect.
    const lifeMs = token && !answersCalls ? token.validUntilMs - this.#now() : undefined;
    const timer =
      lifeMs === undefined ? undefined : setTimeout(end, Math.min(lifeMs, LONGEST_TIMER_MS)).unref();
    const forget = this.#streams.add(stream);
    void closed.then(() => {
      clearTimeout(timer);
      forget();
      ended?.();
    });
    // News may have come while the server was preparing its answer.
    this.#review(stream);
    // Not the response itself, from which the Node adapter would make a heavy one.
    const { status, headers } = response;
    return copy().then((body) => new Response(body, { status, headers }));
  }

  /** Watches work that has no stream of its own as a call is watched. Gives a way to stop watching. */
  whenCutOff(token: VerifiedToken, stop: () => void): () => void {
    const work: OpenStream = { token, isEndless: false, end: () => forget() && stop() };
    const forget = this.#streams.add(work);
    this.#review(work);
    return forget;
  }

  /** Ends the streams whose tokens have been cut off since they began. */
  review(): void {
    for (const stream of this.#streams.values()) this.#review(stream);
  }

  /** Ends the streams that would never end by themselves, and after any `graceMs` the rest. */
  beginShutdown(graceMs?: number): void {
    this.#isShuttingDown = true;
    this.review();
    if (graceMs === undefined) return;
    setTimeout(() => {
      for (const { stop } of this.#streams.values()) stop?.();
    }, graceMs).unref();
  }

  /** Ends every stream that has a token, or those whose token is chosen. */
  endSignedIn(isChosen: (token: VerifiedToken) => boolean = () => true): void {
    for (const { token, end } of this.#streams.values()) if (token && isChosen(token)) end();
  }

  #review({ token, isEndless, end, stop }: OpenStream): void {
    const isCutOff = token && this.#revocations.cutsOff(token);
    if (isCutOff) end();
    else if (this.#isShuttingDown && isEndless) stop?.();
  }
}
