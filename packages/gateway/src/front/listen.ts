import { type AdmittedMessage, type Logger, Refusal } from '@gatehouse/guard';
import { inTime, type Replies, streamOf } from '../bridge/answer.ts';
import { newSession } from '../bridge/mcp-client.ts';
import { type Fields, isAnswer, type Message, withParams } from '../messages/json-rpc.ts';
import {
  ACKNOWLEDGED,
  acknowledgement,
  LISTS,
  listChanged,
  listenFilter,
  listsWantedBy,
  stamped,
} from '../messages/listening.ts';
import type { Delivery, Envelope } from '../relay/endpoint.ts';
import { type Address, type Member, operationsAt } from './address.ts';
import { News } from './news.ts';
import { verdictAt } from './watches.ts';

/** `subscriptions/listen`. Hearing of lists starts no process. Each resource or task is watched at its own server. */
export function prepareListen(
  request: Message,
  verdict: AdmittedMessage,
  envelope: Envelope,
  { address, logger }: { address: Address; logger: Logger },
): Delivery | Refusal {
  const wanted: Fields = Object(request.params?.notifications);
  const lists = listsWantedBy(request);

  /** The part of the request that is about one server's things, if any is. */
  function prepareWatch(member: Member, own: Envelope): Delivery | Refusal | undefined {
    const allowed = verdictAt(member, operationsAt(member, verdict), own);
    if (!allowed) return undefined;
    const uris = allowed.operations.flatMap(({ name }) => name ?? []);
    const taskIds = [wanted.taskIds ?? []].flat().filter((id) => member.gave(id));
    const notifications = listenFilter([], { resourceSubscriptions: uris, taskIds });
    return member.relay.prepare(withParams(request, { notifications }), allowed, own);
  }

  /** Resolves with what the server has agreed to tell of. */
  function watch(news: News, member: Member, deliver: Delivery): Promise<Fields> {
    return new Promise((resolve) => {
      const isPassed = (message: Message): boolean => {
        if (message.method === ACKNOWLEDGED) resolve(Object(message.params?.notifications));
        return message.method !== ACKNOWLEDGED && !isAnswer(message);
      };
      void news.merge(member, member.ready.then(deliver), isPassed).then(() => resolve({}));
    });
  }

  async function* replies(news: News, watches: Promise<Fields>[]): Replies {
    const agreed = await Promise.all(watches.length > 1 ? watches.map(inTime) : watches);
    const all = (field: string): unknown[] => agreed.flatMap((each) => each?.[field] ?? []);
    const watched = { resourceSubscriptions: all('resourceSubscriptions'), taskIds: all('taskIds') };
    yield acknowledgement(request, listenFilter(lists, watched));
    const unwanted = LISTS.filter((list) => !lists.includes(list)).map(listChanged);
    for await (const message of news.messages)
      if (!unwanted.includes(message.method ?? '')) yield stamped(message, request);
  }

  const prepared = address.reached(envelope).map((member) => prepareWatch(member, envelope));
  const refusal = prepared.find((each) => each instanceof Refusal);
  if (refusal) return refusal;

  return async () => {
    const news = new News(address, envelope, logger);
    const watches: Promise<Fields>[] = [];
    news.forEachServer((member, own) => {
      const deliver = prepareWatch(member, own);
      if (typeof deliver === 'function') watches.push(watch(news, member, deliver));
      if (!lists.includes('resources')) return;
      const stream = member.relay.send({ ...own, method: 'GET', session: newSession({}) });
      void news.merge(member, stream, ({ method }) => method === listChanged('resources'));
    });
    return streamOf(replies(news, watches));
  };
}
