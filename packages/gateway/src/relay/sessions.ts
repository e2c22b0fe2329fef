import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import type { Caller } from '@gatehouse/guard';
import { atMost } from '@gatehouse/shared';
import { LRUCache } from 'lru-cache';
import { noSession } from '../upstream/failure.ts';
import { clientKey } from '../upstream/identity.ts';
import type { Signer } from './signer.ts';

const MOST_REMEMBERED = 20_000;

export interface Session {
  /** The upstream's own id for it. */
  id: string;
  /** For a session that is nobody's yet. It aborts when someone signs in on it. */
  adopted?: AbortSignal;
}

/**
 * Ties each of the upstream's sessions to one client of one person. Its `Mcp-Session-Id` is the upstream's id,
 * signed. One opened without a token changes hands at most once, to the first client that signs in on it.
 * That must be remembered, and a session that is forgotten has ended.
 */
export class Sessions {
  readonly #signer: Signer;
  // Apart, so that strangers cannot crowd out people.
  readonly #anonymous = new LRUCache<string, { id: string; adoption: AbortController }>({
    ...atMost(MOST_REMEMBERED),
    dispose: ({ adoption }) => adoption.abort(),
  });
  readonly #adopted = new LRUCache<string, { id: string; owner: string }>(atMost(MOST_REMEMBERED));
  /** Those whose signature has been checked, which need not be checked at each call. */
  readonly #verified = new LRUCache<string, { id: string; owner: string }>(atMost(MOST_REMEMBERED));

  constructor(signer: Signer) {
    this.#signer = signer;
  }

  /** Gives the `Mcp-Session-Id` for a session that the upstream has just opened. */
  publicIdFor(id: string, caller: Caller | undefined): string {
    if (caller) return this.#signer.sign(id, ['session', clientKey(caller)]);
    const publicId = randomUUID();
    const adoption = new AbortController();
    setMaxListeners(0, adoption.signal);
    this.#anonymous.set(publicId, { id, adoption });
    return publicId;
  }

  /** Someone else's session is answered like one that does not exist. */
  find(publicId: string, caller: Caller | undefined): Session {
    const anonymous = this.#anonymous.get(publicId);
    if (anonymous && !caller) return { id: anonymous.id, adopted: anonymous.adoption.signal };
    if (!caller) throw noSession('the session is unknown, or belongs to someone who signed in');
    const owner = clientKey(caller);
    if (anonymous) {
      this.#anonymous.delete(publicId);
      this.#adopted.set(publicId, { id: anonymous.id, owner });
    }
    const known = this.#adopted.get(publicId) ?? this.#verified.get(publicId);
    if (known?.owner === owner) return { id: known.id };

    const id = this.#signer.verify(publicId, ['session', owner]);
    if (id === undefined) throw noSession('the session is unknown, or belongs to another person or client');
    this.#verified.set(publicId, { id, owner });
    return { id };
  }
}
