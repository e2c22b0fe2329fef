import type { Caller } from '@gatehouse/guard';
import { LRUCache } from 'lru-cache';
import { clientKey } from '../upstream/identity.ts';
import { withJsonSeen } from '../upstream/responses.ts';
import type { UpstreamResponse } from '../upstream/upstream.ts';

/** Of all the links that one server is remembered to have given. */
const MOST_CHARACTERS = 2 * 2 ** 20;

/** The resources that one server has linked to in its results, which it need not list, and for whom. */
export class Links {
  readonly #given = new LRUCache<string, true>({
    maxSize: MOST_CHARACTERS,
    sizeCalculation: (_value, key) => key.length,
  });

  has(uri: string, caller: Caller): boolean {
    return this.#given.get(keyOf(uri, caller)) ?? false;
  }

  noting(response: UpstreamResponse, caller: Caller): UpstreamResponse {
    return withJsonSeen(response, (json) => {
      if (!json.includes('"resource_link"')) return;
      JSON.parse(json, (_field, value) => {
        if (value?.type === 'resource_link') this.#given.set(keyOf(value.uri, caller), true);
        return value;
      });
    });
  }
}

function keyOf(uri: unknown, caller: Caller): string {
  return JSON.stringify([clientKey(caller), uri]);
}
