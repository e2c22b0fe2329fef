import { isAnswer, type Message } from '../messages/json-rpc.ts';
import type { StreamEvent, UpstreamResponse } from '../upstream/upstream.ts';

/** An answer that takes longer comes in a stream, which the guard can end if the token is revoked. */
const PROMPT_MS = 500;
/** How long servers that have answered wait for one that has not. */
const PATIENCE_MS = 5000;

type Step = Promise<IteratorResult<Message>>;

export type Replies = AsyncIterable<Message>;

export async function* only(...messages: Message[]): Replies {
  yield* messages;
}

/** Plain JSON if the answer comes promptly with nothing before it, and otherwise a stream. */
export async function answerWith(replies: Replies): Promise<UpstreamResponse> {
  const source = replies[Symbol.asyncIterator]();
  const step = source.next();
  const first = await within(PROMPT_MS, step);
  if (!first || first.done || !isAnswer(first.value)) return { status: 200, body: events(source, step) };
  return { status: 200, body: JSON.stringify(first.value) };
}

export function streamOf(replies: Replies): UpstreamResponse {
  const source = replies[Symbol.asyncIterator]();
  return { status: 200, body: events(source, source.next()) };
}

async function* events(source: AsyncIterator<Message>, firstStep: Step): AsyncGenerator<StreamEvent> {
  for (let next = await firstStep; !next.done; next = await source.next())
    yield { event: 'message', data: JSON.stringify(next.value) };
}

/** Gives nothing if it takes longer. */
export function within<Value>(ms: number, step: Promise<Value>): Promise<Value | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(undefined), ms);
    step.then(resolve, reject).then(() => clearTimeout(timer));
  });
}

/** Gives nothing if one server's part takes too long. The work goes on. */
export function inTime<Value>(work: Promise<Value>): Promise<Value | undefined> {
  return within(PATIENCE_MS, work);
}
