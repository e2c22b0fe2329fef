import { isAnswer, type Message, parseExactly } from '../messages/json-rpc.ts';
import type { StreamEvent, UpstreamResponse } from './upstream.ts';

export function responseWith(answer: Message): UpstreamResponse {
  return { status: 200, body: JSON.stringify(answer) };
}

export async function* messagesOf({ body }: UpstreamResponse): AsyncGenerator<Message> {
  for await (const { data } of typeof body === 'string' ? [{ data: body }] : (body ?? [])) {
    if (data) yield parseExactly(data) as Message;
  }
}

export async function answerIn(response: UpstreamResponse): Promise<Message | undefined> {
  for await (const message of messagesOf(response)) if (isAnswer(message)) return message;
  return undefined;
}

/** Changes, or drops, the requests and notifications in a stream. A result is passed on as the text that it is. */
export function withCallsChanged(
  response: UpstreamResponse,
  change: (message: Message) => Message | undefined,
): UpstreamResponse {
  async function* changed(events: AsyncIterable<StreamEvent>): AsyncGenerator<StreamEvent> {
    for await (const event of events) {
      const original = event.data?.includes('"method"') ? (parseExactly(event.data) as Message) : undefined;
      const message = original && !isAnswer(original) ? change(original) : original;
      if (message === original) yield event;
      else if (message) yield { ...event, data: JSON.stringify(message) };
    }
  }
  return typeof response.body === 'object' ? { ...response, body: changed(response.body) } : response;
}

/** Shows `see` each message, as text, before the client has it. */
export function withJsonSeen(response: UpstreamResponse, see: (json: string) => void): UpstreamResponse {
  async function* seen(events: AsyncIterable<StreamEvent>): AsyncGenerator<StreamEvent> {
    for await (const event of events) {
      if (event.data) see(event.data);
      yield event;
    }
  }
  if (typeof response.body === 'object') return { ...response, body: seen(response.body) };
  if (response.body) see(response.body);
  return response;
}

/** Puts what `change` gives in the place of each message's text. */
export async function withJsonChanged(
  response: UpstreamResponse,
  change: (json: string) => Promise<string>,
): Promise<UpstreamResponse> {
  async function* changed(events: AsyncIterable<StreamEvent>): AsyncGenerator<StreamEvent> {
    for await (const event of events) yield event.data ? { ...event, data: await change(event.data) } : event;
  }
  const { body } = response;
  return body
    ? { ...response, body: typeof body === 'string' ? await change(body) : changed(body) }
    : response;
}
