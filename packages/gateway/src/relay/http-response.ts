import { within } from '../bridge/answer.ts';
import type { StreamEvent, UpstreamResponse } from '../upstream/upstream.ts';
import { LightResponse } from './light-response.ts';

/** Proxies and clients give up on a silent stream. */
const KEEP_ALIVE_MS = 15_000;

/** It tells the guard that it is no stream. */
class WholeResponse extends LightResponse {
  readonly isWhole = true;
}

/** Whole JSON stays text, since a web stream costs more than the rest of a call. */
export function httpResponse(
  { status, session, body, ...rest }: UpstreamResponse,
  hangUp?: AbortController,
): Response {
  const headers: Record<string, string> = { ...rest.headers, 'cache-control': 'no-store, no-transform' };
  if (session !== undefined) headers['mcp-session-id'] = session;
  if (typeof body === 'string') headers['content-type'] = 'application/json';
  if (typeof body !== 'object') return new WholeResponse(body, { status, headers });
  Object.assign(headers, { 'content-type': 'text/event-stream', 'x-accel-buffering': 'no' });
  return new LightResponse(eventStream(body, hangUp), { status, headers });
}

/** A generator cannot be interrupted, so it is `hangUp` that makes `events` end. */
function eventStream(events: AsyncIterable<StreamEvent>, hangUp?: AbortController): ReadableStream {
  const source = events[Symbol.asyncIterator]();
  let isCancelled = false;
  let step: Promise<IteratorResult<StreamEvent>> | undefined;
  return new ReadableStream({
    async pull(controller) {
      step ??= source.next();
      const next = await within(KEEP_ALIVE_MS, step);
      if (isCancelled) return;
      if (next) step = undefined;
      if (next?.done) controller.close();
      else controller.enqueue(Buffer.from(formatEvent(next?.value ?? { comment: 'waiting' })));
    },
    cancel() {
      isCancelled = true;
      hangUp?.abort();
      void source.return?.();
    },
  });
}

function formatEvent({ comment, retry, event, id, data }: StreamEvent): string {
  let text = '';
  if (comment !== undefined) text += `: ${comment}\n`;
  if (retry !== undefined) text += `retry: ${retry}\n`;
  if (event !== undefined) text += `event: ${event}\n`;
  if (id !== undefined) text += `id: ${id}\n`;
  if (data !== undefined) text += `data: ${data.replaceAll('\n', '\ndata: ')}\n`;
  return `${text}\n`;
}
