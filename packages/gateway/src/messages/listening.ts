import { SUBSCRIPTION_ID_META_KEY } from '@modelcontextprotocol/server';
import { type Fields, type Message, withMeta } from './json-rpc.ts';

export const LISTS = ['tools', 'prompts', 'resources'];
export const ACKNOWLEDGED = 'notifications/subscriptions/acknowledged';

export function listChanged(list: string): string {
  return `notifications/${list}/list_changed`;
}

/** The lists of whose changes a `subscriptions/listen` wants to hear. */
export function listsWantedBy({ params }: Message): string[] {
  return LISTS.filter((list) => Object(params?.notifications)[`${list}ListChanged`] === true);
}

/** The `notifications` of such a request, or of its acknowledgement. */
export function listenFilter(lists: string[], watched: Record<string, unknown[]> = {}): Fields {
  return Object.fromEntries([
    ...lists.map((list) => [`${list}ListChanged`, true]),
    ...Object.entries(watched).filter(([, names]) => names.length > 0),
  ]);
}

/** Marks a message as part of the answer to a `subscriptions/listen`. */
export function stamped(message: Message, { id }: Message): Message {
  return withMeta(message, { [SUBSCRIPTION_ID_META_KEY]: id });
}

export function acknowledgement(request: Message, notifications: Fields): Message {
  return stamped({ jsonrpc: '2.0', method: ACKNOWLEDGED, params: { notifications } }, request);
}
