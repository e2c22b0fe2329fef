import { setTimeout as sleep } from 'node:timers/promises';
import { type Caller, type Logger, ownerKey } from '@gatehouse/guard';
import type { CallerAccounts } from '../upstream/caller-accounts.ts';
import type { Dialer, Owner } from '../upstream/channel.ts';
import { full, type UpstreamFailure, unavailable } from '../upstream/failure.ts';
import { connectionKey, type Identity } from '../upstream/identity.ts';
import { within } from './answer.ts';
import type { Opening } from './handshake.ts';
import { Instance } from './instance.ts';
import { firstToLeave, isSpare, retire, rivalsOf } from './room.ts';
import { Subscriptions } from './subscriptions.ts';

/** Also the pace at which a process that keeps crashing is started again. */
const REVIVAL_MS = 2000;
/** How long a listing may go on in a process that keeps a person's from starting. */
const GIVING_WAY_MS = 2000;
/** How long a newcomer waits at the cap for a call to end, and how often it looks. */
const QUEUE_MS = 5000;
const QUEUE_STEP_MS = 50;
const NOBODY: Identity = { scheme: 'noauth' };

interface PoolListener {
  onStartOrChange(instance: Instance): void;
  onError(cause: string): void;
}

/** An upstream's processes or sessions: one for everyone, or one for each person or connection and one for strangers. */
export class Pool {
  readonly #dialer: Dialer;
  readonly #logger: Logger;
  readonly #listener: PoolListener;
  /** Those that have been stopped stay here until they are gone. */
  readonly #instances = new Map<string, Instance>();
  readonly #subscriptions = new Map<string, Subscriptions>();
  /**
   * Only in the newer era does a question name its call, which matters where callers share a process. Trying
   * it first costs nothing over HTTP, but it ends some older processes.
   */
  readonly #usualOpening: Opening;
  #opening: Opening;
  #isClosed = false;

  constructor(dialer: Dialer, logger: Logger, listener: PoolListener) {
    this.#dialer = dialer;
    this.#logger = logger;
    this.#listener = listener;
    this.#usualOpening = dialer.sharing === 'per-person' ? 'older' : 'either';
    this.#opening = this.#usualOpening;
  }

  get size(): number {
    return this.#instances.size;
  }

  running(caller: Caller | undefined): Instance | undefined {
    const instance = this.#instances.get(this.#keyOf(caller));
    return instance?.isStopped ? undefined : instance;
  }

  /** Starts the caller's instance if there is none. It is not stopped to make room while `act` runs. */
  async use<Value>(identity: Identity, act: (instance: Instance) => Promise<Value>): Promise<Value> {
    const [instance, release] = await this.#ready(identity, (started) => this.#announce(started));
    return act(instance).finally(release);
  }

  /** For the gateway's own questions. It takes no person's place, and stops what it started and nobody else used. */
  async borrow<Value>(act: (instance: Instance) => Promise<Value>): Promise<Value> {
    const persons = this.#dialer.sharing === 'per-person' ? this.#live().at(0) : undefined;
    if (persons && !this.running(undefined) && !this.#hasRoom) return act(persons);
    let own: Instance | undefined;
    const ready = await this.#ready(NOBODY, (started) => {
      own = started;
    }).catch((error: unknown) => {
      // Perhaps only one copy can run.
      const other = this.#dialer.sharing === 'per-person' && this.#live().at(0);
      if (!other) throw error;
      return [other, other.hold()] as const;
    });
    const [instance, release] = ready;
    try {
      return await act(instance);
    } finally {
      release();
      if (own && isSpare(own) && !own.multiplexer.hasServed) own.stop('it has been listed');
      if (own?.isStopped) await own.gone;
    }
  }

  /** A client that only watches makes no request that would start its instance again. It takes nobody's place. */
  reviveIfWatched(identity: Identity): void {
    const key = this.#keyOf(identity.caller);
    if (!this.#hasRoom || this.#instances.has(key) || !this.#subscriptions.get(key)?.isWatching) return;
    // The instance logs why it did not start.
    const revive = (): Promise<void> => this.use(identity, async () => {});
    (identity.accounts?.update().then(revive) ?? revive()).catch(() => {});
  }

  subscriptionsOf(caller: Caller | undefined): Subscriptions {
    const known = this.#subscriptions.get(this.#keyOf(caller));
    if (known) return known;
    for (const [key, { isEmpty }] of this.#subscriptions) {
      if (isEmpty && !this.#instances.has(key)) this.#subscriptions.delete(key);
    }
    const subscriptions = new Subscriptions();
    this.#subscriptions.set(this.#keyOf(caller), subscriptions);
    return subscriptions;
  }

  /** Wherever this caller may have a request in flight: as nobody, or through an earlier connection. */
  instancesOf(caller: Caller | undefined): Instance[] {
    return this.#live().filter(
      ({ owner }) => typeof owner === 'string' || (caller && ownerKey(owner) === ownerKey(caller)),
    );
  }

  /** Ends a client's streams and watches, wherever they are. */
  dismiss(mcpClientId: string, except?: Subscriptions): void {
    for (const [key, subscriptions] of this.#subscriptions) {
      if (subscriptions === except || !subscriptions.knows(mcpClientId)) continue;
      const instance = this.#instances.get(key);
      if (instance) instance.dismiss(mcpClientId);
      else subscriptions.leave(mcpClientId);
    }
  }

  /** What a client watched before it signed in, or signed in again, it now watches in its new instance. */
  carryWatchesOver(caller: Caller, mcpClientId: string): void {
    const own = this.subscriptionsOf(caller);
    const others = [...this.#subscriptions.values()].filter((subscriptions) => subscriptions !== own);
    const uris = others.flatMap((subscriptions) => subscriptions.watchesOf(mcpClientId));
    own.watch(mcpClientId, uris, caller);
    void this.running(caller)?.subscribe(uris);
    this.dismiss(mcpClientId, own);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await retire([...this.#instances.values()], 'the gateway is stopping');
    await this.#dialer.close?.();
  }

  get #hasRoom(): boolean {
    return this.#instances.size < this.#dialer.maxChannels;
  }

  #live(): Instance[] {
    return [...this.#instances.values()].filter(({ isStopped }) => !isStopped);
  }

  #ownerOf(caller: Caller | undefined): Owner {
    return this.#dialer.sharing === 'shared' ? 'shared' : (caller ?? 'strangers');
  }

  #keyOf(caller: Caller | undefined): string {
    const owner = this.#ownerOf(caller);
    if (typeof owner === 'string') return owner;
    return this.#dialer.sharing === 'per-person' ? ownerKey(owner) : connectionKey(owner);
  }

  /** Gives the instance after its handshake, and held. It is tried once more if the first try showed how to do better. */
  async #ready(
    identity: Identity,
    onStart: (instance: Instance) => void,
    isRetry = false,
  ): Promise<readonly [Instance, release: () => void]> {
    const { caller } = identity;
    await this.running(caller)?.livenessCheck;
    if (identity.accounts) await this.#stopIfRefreshed(caller, identity.accounts);
    let instance = this.#runningAs(identity);
    for (let queuedMs = 0; !instance; ) {
      if (this.#isClosed) throw unavailable('the gateway is stopping');
      const leaving = this.#inTheWayOf(caller);
      if (leaving) await retire([leaving], 'its place was needed');
      else if (this.#hasRoom) onStart(this.#start(identity));
      else if (queuedMs < QUEUE_MS) queuedMs += await sleep(QUEUE_STEP_MS, QUEUE_STEP_MS);
      else throw this.#full();
      instance = this.#runningAs(identity);
    }
    const release = instance.hold(identity);
    try {
      const { prefersModern } = await instance.handshake;
      if (!prefersModern || instance.opening === 'modern' || isRetry) return [instance, release];
      this.#opening = 'modern';
      instance.stop('it does more in the newer era');
    } catch (error) {
      if (isRetry || !(await this.#mend(instance))) throw error;
    }
    return this.#ready(identity, onStart, true).catch((error: unknown) => {
      this.#opening = this.#usualOpening;
      throw error;
    });
  }

  /** The news of an unlinking may come later than a call with the next account. */
  #runningAs({ caller, accounts }: Identity): Instance | undefined {
    const instance = this.running(caller);
    if (instance?.openedWith?.id === accounts?.id) return instance;
    instance?.stop('its account was linked anew');
    return undefined;
  }

  /**
   * A process learns its secrets only as it starts, and two must never share a home. So new calls wait for those in
   * flight. If these take long, the old process serves on, and a later call replaces it.
   */
  async #stopIfRefreshed(caller: Caller | undefined, accounts: CallerAccounts): Promise<void> {
    if (this.#dialer.sharing !== 'per-person') return;
    for (let queuedMs = 0; queuedMs < QUEUE_MS; queuedMs += await sleep(QUEUE_STEP_MS, QUEUE_STEP_MS)) {
      const instance = this.running(caller);
      if (instance?.openedWith?.id !== accounts.id || accounts.hasSecretsOf(instance.openedWith.credentials))
        return;
      if (!instance.isBusy && instance.parked.size === 0) return instance.stop('its token was refreshed');
    }
  }

  /** Removes what may have kept a process from starting, and says whether there was anything. */
  async #mend(failed: Instance): Promise<boolean> {
    const { owner, opening, crash } = failed;
    if (owner === 'shared' && opening === 'either' && crash) {
      this.#opening = 'older';
      return true;
    }
    if (this.#dialer.sharing !== 'per-person' || owner === 'strangers') return false;
    const rivals = rivalsOf(failed, [...this.#instances.values()]);
    await within(GIVING_WAY_MS, Promise.all(rivals.map(({ isBusy, gone }) => isBusy && gone)));
    await retire(rivals, 'a person’s process could not start beside it');
    return rivals.length > 0;
  }

  /** What has to go before the caller's instance can start, and can. */
  #inTheWayOf(caller: Caller | undefined): Instance | undefined {
    // Two processes must never share a home.
    const previous = this.#instances.get(this.#keyOf(caller));
    if (previous) return previous;
    const strangers = this.#dialer.sharing === 'per-person' && this.#instances.get('strangers');
    if (strangers && isSpare(strangers)) return strangers;
    return this.#hasRoom ? undefined : firstToLeave([...this.#instances.values()]);
  }

  #full(): UpstreamFailure {
    return full(
      this.#dialer.sharing === 'per-connection'
        ? `all ${this.size} sessions have a call running`
        : `all ${this.size} processes have a call running. Raise upstream.max_processes`,
    );
  }

  #start(identity: Identity): Instance {
    const key = this.#keyOf(identity.caller);
    const instance: Instance = new Instance({
      dialer: this.#dialer,
      owner: this.#ownerOf(identity.caller),
      identity,
      opening: this.#opening,
      subscriptions: this.subscriptionsOf(identity.caller),
      logger: this.#logger,
      onChange: () => this.#announce(instance),
      onError: this.#listener.onError,
    });
    this.#instances.set(key, instance);
    void instance.gone.then(() => {
      this.#instances.delete(key);
      setTimeout(() => this.#reviveWhenThereIsRoom(instance.identity), REVIVAL_MS).unref();
    });
    return instance;
  }

  #reviveWhenThereIsRoom(identity: Identity): void {
    const isWaiting = !this.#isClosed && this.#subscriptions.get(this.#keyOf(identity.caller))?.isWatching;
    if (this.#hasRoom) this.reviveIfWatched(identity);
    else if (isWaiting && !this.running(identity.caller))
      setTimeout(() => this.#reviveWhenThereIsRoom(identity), REVIVAL_MS).unref();
  }

  #announce(instance: Instance): void {
    instance.handshake.then(
      ({ prefersModern }) => {
        const isAboutToRestart = prefersModern && instance.opening !== 'modern';
        if (!instance.isStopped && !isAboutToRestart) this.#listener.onStartOrChange(instance);
      },
      // Whoever waits for the handshake is told.
      () => {},
    );
  }
}
