import { randomUUID } from 'node:crypto';
import { addAbortListener } from 'node:events';
import type { Call, Fields } from '../messages/json-rpc.ts';
import {
  acknowledgement,
  LISTS,
  listChanged,
  listenFilter,
  listsWantedBy,
  stamped,
} from '../messages/listening.ts';
import { IDENTITY_META_KEY } from '../upstream/identity.ts';
import type { Replies } from './answer.ts';
import type { Instance } from './instance.ts';
import type { McpClient } from './mcp-client.ts';

/** The lists of whose changes an upstream tells. */
export function changingLists(capabilities: Fields): string[] {
  return LISTS.filter((list) => Object(capabilities[list]).listChanged === true);
}

/** Whether it asks for no more than the news that every client may hear. */
export function listensOnlyToLists({ params }: Call): boolean {
  return Object.keys(Object(params?.notifications)).every((kind) => kind.endsWith('ListChanged'));
}

/** Serves `subscriptions/listen` from the news that the gateway gets, with `resources/subscribe` for each resource. */
export async function listen(
  instance: Instance,
  client: McpClient,
  request: Call,
  capabilities: Fields,
  signal: AbortSignal,
): Promise<Replies> {
  const { subscriptions, multiplexer } = instance;
  const wanted: Fields = Object(request.params?.notifications);
  const lists = changingLists(capabilities).filter((list) => listsWantedBy(request).includes(list));
  // The guard has checked this list, and the rule of each URI in it.
  const uris = Object(capabilities.resources).subscribe
    ? ((wanted.resourceSubscriptions ?? []) as string[])
    : [];

  const id = randomUUID();
  const news = subscriptions.open(id, signal, client.caller);
  addAbortListener(signal, () => instance.dismiss(id));
  try {
    subscriptions.watch(id, uris, client.caller);
  } catch (error) {
    // The refusal ends the request in good order, so `signal` will not abort.
    instance.dismiss(id);
    throw error;
  }
  const _meta = { [IDENTITY_META_KEY]: request.params?._meta?.[IDENTITY_META_KEY] };
  await Promise.all(
    uris.map(async (uri) => {
      const pending = multiplexer.call(client, {
        ...request,
        method: 'resources/subscribe',
        params: { uri, _meta },
      });
      await pending.endedOrAsked;
      if (!pending.answer?.result) subscriptions.unwatch(id, uri);
    }),
  );
  const watched = subscriptions.watchesOf(id);
  const methods = ['notifications/resources/updated', ...lists.map(listChanged)];

  async function* relayNews(): Replies {
    yield acknowledgement(request, listenFilter(lists, { resourceSubscriptions: watched }));
    for await (const message of news)
      if (methods.includes(message.method ?? '')) yield stamped(message, request);
  }
  return relayNews();
}
