import {
  INVALID_PARAMS,
  LATEST_PROTOCOL_VERSION,
  LOG_LEVEL_META_KEY,
  METHOD_NOT_FOUND,
  SUPPORTED_PROTOCOL_VERSIONS,
} from '@modelcontextprotocol/server';
import { type Call, errorFor, isAnswer, type Message, resultFor } from '../messages/json-rpc.ts';
import { only, type Replies } from './answer.ts';
import { EXTENSIONS, envelope, type Greeting, TASKS_EXTENSION } from './handshake.ts';
import type { Instance } from './instance.ts';
import { capabilitiesOf, type McpClient } from './mcp-client.ts';
import { TranslatedCall } from './translated-call.ts';

/** A request from a client of 2025-11-25 or earlier. The upstream has had its one handshake already. */
export async function sessionRequest(
  instance: Instance,
  client: McpClient,
  request: Call,
  signal: AbortSignal,
): Promise<Replies> {
  const greeting = await instance.handshake;
  const { method } = request;
  if (method === 'initialize')
    return only(
      initializeAnswer(request, greeting, greeting.isModern ? undefined : greeting.protocolVersion),
    );
  if (method === 'resources/subscribe') return subscribe(instance, client, request, greeting);
  if (method === 'resources/unsubscribe') return unsubscribe(instance, client, request, greeting);
  // One person's choice must not change what another hears.
  if (method === 'logging/setLevel' && (greeting.isModern || instance.owner === 'shared'))
    return only(resultFor(request, {}));
  if (!greeting.isModern) return instance.multiplexer.call(client, request).replies;
  if (method === 'ping') return only(resultFor(request, {}));

  const meta = {
    ...envelope({ ...capabilitiesOf(client), extensions: EXTENSIONS }),
    [LOG_LEVEL_META_KEY]: client.logLevel ?? 'debug',
  };
  const call = new TranslatedCall(instance.multiplexer, client, request, meta, signal);
  void call.ended.then(instance.translated.add(call));
  return call.replies;
}

/** Whether it is a client's answer to a question, or cancels a request. */
export function isAboutRequest(message: Message): boolean {
  return isAnswer(message) || message.method === 'notifications/cancelled';
}

/** Acts on such a message, if the request that it is about is this client's. */
export function settle(instance: Instance, client: McpClient, message: Message): void {
  if (isAnswer(message)) {
    instance.multiplexer.questions.answer(client, message);
    for (const call of instance.translated.values()) if (call.client.id === client.id) call.answer(message);
    return;
  }
  const id = JSON.stringify(message.params?.requestId);
  cancelCalls(instance, client.id, (request) => JSON.stringify(request.id) === id);
}

export function cancelCalls(
  { multiplexer, translated }: Instance,
  mcpClientId: string,
  isMeant: (request: Call) => boolean = () => true,
): void {
  for (const call of translated.values())
    if (call.client.id === mcpClientId && isMeant(call.request)) call.cancel();
  for (const pending of multiplexer.pendingOf(mcpClientId))
    if (isMeant(pending.request)) multiplexer.cancel(pending);
}

async function subscribe(
  instance: Instance,
  client: McpClient,
  request: Call,
  { isModern, capabilities }: Greeting,
): Promise<Replies> {
  const { subscriptions, multiplexer } = instance;
  const uri = String(request.params?.uri);
  if (isModern && !Object(capabilities.resources).subscribe)
    return only(errorFor(request, METHOD_NOT_FOUND, 'The server takes no subscriptions.'));
  subscriptions.watch(client.id, [uri], client.caller);
  if (isModern) {
    await instance.subscribe([uri]);
    return only(resultFor(request, {}));
  }
  const pending = multiplexer.call(client, request);
  // Someone whom the upstream refuses must not hear the news that another asked for.
  void pending.endedOrAsked.then(() => pending.answer?.result || subscriptions.unwatch(client.id, uri));
  return pending.replies;
}

function unsubscribe(instance: Instance, client: McpClient, request: Call, { isModern }: Greeting): Replies {
  const { subscriptions, multiplexer } = instance;
  const uri = String(request.params?.uri);
  subscriptions.unwatch(client.id, uri);
  if (subscriptions.watchedUris.has(uri)) return only(resultFor(request, {}));
  if (!isModern) return multiplexer.call(client, request).replies;
  void instance.unsubscribe([uri]);
  return only(resultFor(request, {}));
}

/** `offered` is the newest version that the server can be spoken to in. */
export function initializeAnswer(
  request: Message,
  { capabilities, instructions, serverInfo }: Pick<Greeting, 'capabilities' | 'instructions' | 'serverInfo'>,
  offered: string = LATEST_PROTOCOL_VERSION,
): Message {
  const wanted = request.params?.protocolVersion;
  if (typeof wanted !== 'string')
    return errorFor(request, INVALID_PARAMS, 'initialize needs a protocolVersion.');
  // Versions are dates, so they sort as text.
  const isOlder = SUPPORTED_PROTOCOL_VERSIONS.includes(wanted) && wanted < offered;
  const extensions = capabilities.extensions && { ...capabilities.extensions, [TASKS_EXTENSION]: undefined };
  return resultFor(request, {
    protocolVersion: isOlder ? wanted : offered,
    capabilities: { ...capabilities, extensions },
    instructions,
    serverInfo,
  });
}
