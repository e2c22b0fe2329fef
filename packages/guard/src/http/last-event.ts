import { REVOKED_DURING_CALL } from '@gatehouse/shared';
import { INTERNAL_ERROR, SUBSCRIPTION_ID_META_KEY } from '@modelcontextprotocol/server';
import type { Message } from '../messages/message.ts';
import { REFUSED } from '../policy/refusal.ts';

const STOPPED_DURING_CALL =
  'The server was stopped before it had answered. The request may or may not have taken effect.';
const STOPPED_WHILE_LISTENING = 'The server is stopping. Once it is back, subscribe again to any resources.';

/** Without an answer, a client would wait for its own timeout. */
export function cutOffEvent(messages: Message[]): string | undefined {
  return answerEvent(messages, { error: { code: REFUSED, message: REVOKED_DURING_CALL } });
}

/** Tells a client that its stream ends because the server does. */
export function stoppingEvent(messages: Message[]): string | undefined {
  const [first] = messages;
  if (!first)
    return event({
      method: 'notifications/message',
      params: { level: 'warning', data: STOPPED_WHILE_LISTENING },
    });
  if (first.method !== 'subscriptions/listen')
    return answerEvent(messages, { error: { code: INTERNAL_ERROR, message: STOPPED_DURING_CALL } });
  // In 2026-07-28, a result is how a server closes a subscription in good order.
  return answerEvent(messages, {
    result: { resultType: 'complete', _meta: { [SUBSCRIPTION_ID_META_KEY]: first.id } },
  });
}

/** In a batch, some requests may have had their answers. */
function answerEvent([first, ...others]: Message[], outcome: object): string | undefined {
  return first?.id === undefined || others.length > 0 ? undefined : event({ id: first.id, ...outcome });
}

/** The blank lines end whatever event was under way. */
function event(message: object): string {
  return `\n\nevent: message\ndata: ${JSON.stringify({ jsonrpc: '2.0', ...message })}\n\n`;
}
