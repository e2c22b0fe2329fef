import type { Logger } from '@gatehouse/guard';
import { type Catalogue, InFlight } from '@gatehouse/shared';
import { METHOD_NOT_FOUND } from '@modelcontextprotocol/server';
import { LRUCache } from 'lru-cache';
import { errorFor, type Message } from '../messages/json-rpc.ts';
import type { Credentials } from '../upstream/caller-accounts.ts';
import type { Channel, Dialer, Origin, Owner } from '../upstream/channel.ts';
import {
  AccountFailure,
  brokeOff,
  NO_ROOTS,
  type UpstreamFailure,
  unavailable,
} from '../upstream/failure.ts';
import type { Identity } from '../upstream/identity.ts';
import { QUESTION_SECONDS } from '../upstream/upstream.ts';
import { catalogueOf } from './catalogue.ts';
import { envelope, type Greeting, greet, type Opening } from './handshake.ts';
import { type Ask, Multiplexer } from './multiplexer.ts';
import type { PendingRequest } from './pending-request.ts';
import { StandingListen } from './standing-listen.ts';
import type { Subscriptions } from './subscriptions.ts';
import { ToolIndex } from './tool-index.ts';
import type { TranslatedCall } from './translated-call.ts';

const PING_SECONDS = 10;
const MOST_PARKED = 1000;
const CATALOGUE_NEWS: unknown[] = ['notifications/tools/list_changed', 'notifications/prompts/list_changed'];

interface InstanceOptions {
  dialer: Dialer;
  owner: Owner;
  identity: Identity;
  opening: Opening;
  subscriptions: Subscriptions;
  logger: Logger;
  /** Its tools or prompts may have changed. */
  onChange(): void;
  onError(cause: string): void;
}

/** One process or session of an upstream, from its handshake to its end. */
export class Instance {
  readonly owner: Owner;
  readonly opening: Opening;
  readonly multiplexer: Multiplexer;
  readonly subscriptions: Subscriptions;
  readonly tools: ToolIndex;
  /** Rejects if it does not start. */
  readonly handshake: Promise<Greeting>;
  readonly gone: Promise<unknown>;
  /** The linked accounts that it was opened with. It does not outlive them. */
  readonly openedWith?: { id: string; credentials: Credentials };
  /** Calls whose client has gone to get input, by `requestState`. One that ends meanwhile keeps its answer. */
  readonly parked = new LRUCache<string, PendingRequest>({
    max: MOST_PARKED,
    ttl: QUESTION_SECONDS * 1000,
    ttlAutopurge: true,
  });
  readonly translated = new InFlight<TranslatedCall>();
  /** Pending while it is in doubt whether the upstream still answers. */
  livenessCheck?: Promise<unknown>;
  isStopped = false;
  /** The gateway stopped it with nothing amiss, as when it was idle. */
  wasLetGo = false;
  /** Why it ended, if it did so by itself. */
  crash?: string;
  lastUsed = performance.now();
  readonly #options: InstanceOptions;
  readonly #channel: Channel;
  readonly #idleTimer: NodeJS.Timeout;
  #origin: Origin;
  #greeting?: Greeting;
  #standingListen?: StandingListen;
  #holds = 0;

  constructor(options: InstanceOptions) {
    const { dialer, owner, subscriptions, logger } = options;
    this.#options = options;
    this.owner = owner;
    this.opening = options.opening;
    this.subscriptions = subscriptions;
    this.#origin = { identity: typeof owner === 'object' ? options.identity : { scheme: 'noauth' } };
    const { accounts } = this.#origin.identity;
    this.openedWith = accounts && { id: accounts.id, credentials: accounts.credentials };
    this.#channel = dialer.dial(
      owner,
      {
        receive: (message, requestId) => this.#receive(message, requestId),
        fail: (requestId, failure) => this.multiplexer.fail(requestId, failure),
        reopened: () => this.#reopened(),
      },
      accounts,
    );
    this.#idleTimer = setTimeout(() => this.#stopIfIdle(), dialer.idleSeconds * 1000);
    this.multiplexer = new Multiplexer({
      send: (message, origin) => this.#send(message, origin),
      subscriptions,
      owner,
      timeoutSeconds: dialer.timeoutSeconds,
      onQuiet: () => this.#touch(),
      onTimeout: (pending) => this.#stopIfHung(pending),
      onFailure: (failure) => this.#report(failure),
    });
    this.tools = new ToolIndex(this.ask);
    const subject = typeof owner === 'object' ? owner.subject : undefined;
    logger.info({ process: this.#channel.pid, subject }, 'upstream started');
    this.gone = this.#channel.gone;
    void this.#channel.ended.then((cause) => {
      if (!this.isStopped) this.crash = cause;
      this.stop(cause, 'warn');
    });
    // Not at once, or whoever is starting it would start another.
    const stopWatching = accounts?.whenUnlinked(() =>
      queueMicrotask(() => this.stop('its account was unlinked')),
    );
    void this.gone.then(stopWatching);
    this.handshake = this.#greet();
  }

  /** Whom the gateway's own messages are sent for. */
  get identity(): Identity {
    return this.#origin.identity;
  }

  get isBusy(): boolean {
    return this.#holds > 0 || this.translated.size > 0 || this.multiplexer.isBusy;
  }

  /** Whether a client waits for news, which an upstream that has ended would never tell. */
  get isWatched(): boolean {
    return this.subscriptions.isWatching || this.multiplexer.isListenedTo;
  }

  /** A request of the gateway's own, in the upstream's era. */
  readonly ask: Ask = (method, params, limits) =>
    this.multiplexer.ask(
      method,
      this.#greeting?.isModern ? { ...params, _meta: envelope() } : params,
      limits,
    );

  /** It counts as busy until the function that this gives is called. */
  hold(identity?: Identity): () => void {
    if (identity && typeof this.owner === 'object') this.#origin = { identity };
    this.#holds++;
    return () => {
      this.#holds--;
      this.#touch();
    };
  }

  async readCatalogue(signal: AbortSignal): Promise<Catalogue> {
    return catalogueOf((method, params) => this.ask(method, params, { signal }), await this.handshake);
  }

  /** Passes on a client's notification. A call with no id is none, and the handshake is over. */
  notify(message: Message, origin: Origin): void {
    const [family, topic] = message.method?.split('/') ?? [];
    const isHeard = this.#greeting?.isModern === false && this.owner !== 'shared';
    if (isHeard && family === 'notifications' && topic !== 'initialized') this.#send(message, origin);
  }

  /** Until the handshake is over this does nothing, since its last step subscribes to all that is watched. */
  async subscribe(uris: Iterable<string>): Promise<void> {
    await this.#changeWatches('resources/subscribe', [...uris]);
  }

  async unsubscribe(uris: Iterable<string>): Promise<void> {
    await this.#changeWatches('resources/unsubscribe', [...uris]);
  }

  /** Ends a client's stream, and its watch on resources. */
  dismiss(mcpClientId: string): void {
    void this.unsubscribe(this.subscriptions.leave(mcpClientId));
  }

  stop(cause: string, level: keyof Logger = 'info'): void {
    if (this.isStopped) return;
    this.isStopped = true;
    this.wasLetGo = level === 'info';
    this.#options.logger[level]({ process: this.#channel.pid, cause }, 'upstream stopped');
    if (level === 'warn') this.#options.onError(cause);
    clearTimeout(this.#idleTimer);
    const failure = brokeOff(cause);
    for (const call of this.translated.values()) call.cancel(failure.message);
    this.multiplexer.close(failure);
    this.#channel.stop();
  }

  async #greet(): Promise<Greeting> {
    const { passRoots, timeoutSeconds } = this.#options.dialer;
    let greeting: Greeting;
    try {
      greeting = await greet(this.ask, { opening: this.opening, passRoots, timeoutSeconds });
    } catch (error) {
      this.stop((error as UpstreamFailure).detail, error instanceof AccountFailure ? 'info' : 'warn');
      throw this.crash ? unavailable(this.crash) : error;
    }
    this.#greeting = greeting;
    if (greeting.isModern) {
      this.#standingListen = new StandingListen(this.multiplexer, this.subscriptions, greeting.capabilities);
      await this.#standingListen.renew();
    } else {
      this.#send({ jsonrpc: '2.0', method: 'notifications/initialized' });
      void this.subscribe(this.subscriptions.watchedUris);
    }
    return greeting;
  }

  async #changeWatches(method: string, uris: string[]): Promise<void> {
    if (!this.#greeting || uris.length === 0) return;
    await (this.#standingListen?.renew() ?? Promise.all(uris.map((uri) => this.ask(method, { uri }))));
  }

  #send(message: Message, origin = this.#origin): void {
    this.#channel.send(message, origin);
  }

  #receive(message: Message, requestId?: unknown): void {
    if (message.method === 'notifications/tools/list_changed') this.tools.forget();
    if (message.method === 'roots/list' && !this.#options.dialer.passRoots)
      this.#send(errorFor(message, METHOD_NOT_FOUND, NO_ROOTS));
    else this.multiplexer.receive(message, requestId);
    if (CATALOGUE_NEWS.includes(message.method)) this.#options.onChange();
  }

  #reopened(): void {
    this.tools.forget();
    void this.subscribe(this.subscriptions.watchedUris);
    this.#options.onChange();
  }

  /** During the handshake a refusal only shows which era to speak. */
  #report(failure: UpstreamFailure): void {
    if (!this.#greeting) return;
    const { detail } = failure;
    this.#options.logger.warn({ process: this.#channel.pid, cause: detail }, 'upstream failed');
    if (!(failure instanceof AccountFailure)) this.#options.onError(detail);
  }

  #touch(): void {
    this.lastUsed = performance.now();
    if (!this.isStopped) this.#idleTimer.refresh();
  }

  #stopIfIdle(): void {
    if (this.isBusy || this.isWatched) this.#idleTimer.refresh();
    else this.stop(`it was idle for ${this.#options.dialer.idleSeconds} s`);
  }

  /** A slow call costs only itself. An upstream that answers nothing at all is replaced. */
  #stopIfHung({ request }: PendingRequest): void {
    const { logger, dialer, onError } = this.#options;
    const method = request.method.slice(0, 100);
    logger.warn({ process: this.#channel.pid, method }, 'upstream timed out');
    if (method === 'ping' || !this.#greeting) {
      this.stop(`it did not answer ${method}`, 'warn');
      return;
    }
    onError(`it did not answer ${method}`);
    this.livenessCheck = this.ask('ping', {}, { seconds: Math.min(PING_SECONDS, dialer.timeoutSeconds) });
  }
}
