import { InFlight } from '@gatehouse/shared';
import type { RevocationList } from './revocation-list.ts';

/** Which linked accounts the feed has named, and the work that must stop when it names one. */
export class Unlinked {
  readonly #list: RevocationList;
  readonly #watchers = new InFlight<{ id: string; stop: () => void }>();

  constructor(list: RevocationList) {
    this.#list = list;
  }

  has(id: string): boolean {
    return this.#list.isUnlinked(id);
  }

  /** Calls `stop` once, and at once if the account has been unlinked already. Gives a way to stop watching. */
  when(id: string, stop: () => void): () => void {
    const watcher = { id, stop: () => forget() && stop() };
    const forget = this.#watchers.add(watcher);
    if (this.has(id)) watcher.stop();
    return forget;
  }

  review(): void {
    for (const { id, stop } of this.#watchers.values()) if (this.has(id)) stop();
  }
}
