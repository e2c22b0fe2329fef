import { needsNoRule, ownerKey } from '@gatehouse/guard';
import { atMost, type InFlight } from '@gatehouse/shared';
import { LRUCache } from 'lru-cache';
import type { Message } from '../messages/json-rpc.ts';
import { isAboutTask, newTaskIn, taskIdsIn } from '../messages/task-ids.ts';
import type { Owner } from '../upstream/channel.ts';
import type { McpClient } from './mcp-client.ts';
import type { MessageQueue } from './message-queue.ts';
import { isWork, type PendingRequest } from './pending-request.ts';
import type { Subscriptions } from './subscriptions.ts';

const MOST_TASKS = 10_000;

/** Where a message goes that does not name the request that it is about. */
export interface Recipient {
  client: McpClient;
  stream?: MessageQueue;
  /** The client's calls that it may come from. */
  sources: PendingRequest[];
}

/** Why there is none. Only `unclear` can pass: several copies of one client have calls running. */
type NoRecipient = 'strangers' | 'several' | 'nobody' | 'unclear';

/**
 * Over stdio and SSE, a server's question or log line does not say which call it comes from. It may be a late word on
 * any call, even while only one is running. So it has a recipient only if it names a task, or if that recipient
 * could have made every call so far. A client that signs in again for more scopes has a new connection, and still could.
 */
export class Recipients {
  readonly #inFlight: InFlight<PendingRequest>;
  readonly #subscriptions: Subscriptions;
  readonly #makers = new LRUCache<string, McpClient>(atMost(MOST_TASKS));
  /** Every scope that a call has come with. */
  readonly #scopes = new Set<string>();
  #sharedBy?: 'strangers' | 'several';
  #person?: string;
  #clientId?: string;
  #lastCaller?: McpClient;

  constructor(inFlight: InFlight<PendingRequest>, subscriptions: Subscriptions, owner: Owner) {
    this.#inFlight = inFlight;
    this.#subscriptions = subscriptions;
    if (owner === 'strangers') this.#sharedBy = 'strangers';
  }

  get hasWorked(): boolean {
    return this.#lastCaller !== undefined;
  }

  /** A person's connecting and listing leave nothing behind that their other clients may not hear of. */
  noteRequest({ client, request }: PendingRequest): void {
    if (isWork(request)) this.#lastCaller = client;
    const person = personOf(client);
    this.#person ??= person;
    if (!client.caller) this.#sharedBy ??= 'strangers';
    if (person !== this.#person) this.#sharedBy ??= 'several';
    if (!client.caller || needsNoRule(request.method)) return;
    const { clientId, scopes } = client.caller;
    this.#clientId ??= clientId;
    if (clientId !== this.#clientId) this.#sharedBy ??= 'several';
    for (const scope of scopes) this.#scopes.add(scope);
  }

  noteAnswer({ client, request }: PendingRequest, answer: Message): void {
    const taskId = newTaskIn(answer);
    if (taskId !== undefined && !isAboutTask(request)) this.#makers.set(taskId, client);
  }

  /** `source` is the call that it came with, where the channel shows that. */
  find(message: Message, source?: PendingRequest): Recipient | NoRecipient {
    if (source) return { client: source.client, stream: source.replies, sources: [source] };
    const [taskId] = taskIdsIn(message);
    if (taskId !== undefined) return this.#makerOf(String(taskId));
    const recipient = this.#sharedBy ?? this.#caller();
    if (typeof recipient !== 'object') return recipient;
    return this.#scopes.isSubsetOf(new Set(recipient.client.caller?.scopes)) ? recipient : 'several';
  }

  /** The maker where it waits for the task's result, or else the maker's standing stream. */
  #makerOf(taskId: string): Recipient | NoRecipient {
    const maker = this.#makers.get(taskId);
    if (!maker) return 'nobody';
    const waiting = this.#calls().findLast(
      ({ client, request: { method, params } }) =>
        method === 'tasks/result' &&
        params?.taskId === taskId &&
        personOf(client) === personOf(maker) &&
        client.caller?.clientId === maker.caller?.clientId,
    );
    if (!waiting) return this.#atRest(maker);
    return { client: waiting.client, stream: waiting.replies, sources: [waiting] };
  }

  /** The client whose calls are running, or else the last one that made a call. */
  #caller(): Recipient | NoRecipient {
    const calls = this.#calls();
    const running = calls.filter(({ isWaitingForClient }) => !isWaitingForClient);
    const sources = running.length > 0 ? running : calls;
    const newest = sources.at(-1);
    if (sources.some(({ client }) => client.id !== newest?.client.id)) return 'unclear';
    if (newest) return { client: newest.client, stream: newest.replies, sources };
    return this.#lastCaller ? this.#atRest(this.#lastCaller) : 'nobody';
  }

  #atRest(client: McpClient): Recipient {
    return { client, stream: this.#subscriptions.streamOf(client.id), sources: [] };
  }

  #calls(): PendingRequest[] {
    return [...this.#inFlight.values()].filter(({ isSent, request }) => isSent && isWork(request));
  }
}

function personOf({ caller }: McpClient): string | undefined {
  return caller && ownerKey(caller);
}
