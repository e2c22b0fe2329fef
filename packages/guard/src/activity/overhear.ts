import { parseJson } from '@gatehouse/shared';
import { createParser } from 'eventsource-parser';
import { isEventStream } from '../http/endable.ts';
import type { AdmittedMessage } from '../policy/verdict.ts';

/** Learns the outcomes from a response as it passes, for a server that does not tell them. Then calls `ended`. */
export function overheard(response: Response, messages: AdmittedMessage[], ended: () => void): Response {
  if (!response.body) {
    ended();
    return response;
  }
  function hear(json: string): void {
    for (const answer of answersIn(json))
      messages.find(({ id }) => id === answer.id)?.record?.answered(answer);
  }

  const isStream = isEventStream(response);
  const events = createParser({ onEvent: ({ data }) => hear(data) });
  const decoder = new TextDecoder();
  let whole = '';
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      const text = decoder.decode(chunk, { stream: true });
      if (isStream) events.feed(text);
      else whole += text;
      controller.enqueue(chunk);
    },
    flush: () => hear(whole),
  });
  void response.body.pipeTo(writable).then(ended, ended);
  return new Response(readable, response);
}

function answersIn(json: string): { id?: unknown; result?: unknown; error?: unknown }[] {
  const messages = [parseJson(json)].flat().filter(Boolean).map(Object);
  return messages.filter(({ method }) => method === undefined);
}
