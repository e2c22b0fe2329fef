import { lookup } from 'node:dns/promises';
import { isIP, type Socket } from 'node:net';
import { callbackify, promisify } from 'node:util';
import type { Fetch } from '@gatehouse/shared';
import ipaddr from 'ipaddr.js';
import type { Agent, buildConnector } from 'undici';

/** The outside world. Tests and the demo bring their own. */
export interface Network {
  resolve(hostname: string): Promise<string[]>;
  /** Called with `hostname` set to an address that has passed the check. */
  connect: buildConnector.connector;
}

export const systemNetwork: Network = {
  resolve: async (hostname) =>
    (await lookup(hostname, { all: true, order: 'ipv4first' })).map(({ address }) => address),
  connect(options, callback) {
    import('undici')
      .then(({ buildConnector }) => buildConnector({ timeout: 3000 })(options, callback))
      .catch((error) => callback(error, null));
  },
};

export async function addressesOf(network: Network, host: string): Promise<string[]> {
  return isIP(host) ? [host] : network.resolve(host);
}

export class PrivateAddressError extends Error {}

const GLOBAL_UNICAST = ipaddr.parseCIDR('2000::/3');

/** False for every special-use address (RFC 6890), and for IPv6 forms that wrap an IPv4 address. */
export function isPublicAddress(text: string): boolean {
  const address = ipaddr.parse(text);
  return address.range() === 'unicast' && (address.kind() === 'ipv4' || address.match(GLOBAL_UNICAST));
}

/**
 * A fetch for URLs that strangers choose. The name is resolved once, every answer is checked before
 * any connection opens, and the checked address is the one dialled.
 */
export function guardedFetch(network: Network, privateOrigins: string[]): Fetch {
  const dial = promisify<buildConnector.Options, Socket | null>(network.connect);

  async function connect(options: buildConnector.Options): Promise<Socket | null> {
    const { hostname, host, protocol } = options;
    const addresses = await addressesOf(network, hostname);
    const listed = privateOrigins.includes(`${protocol}//${host}`);
    const forbidden = listed ? undefined : addresses.find((address) => !isPublicAddress(address));
    if (forbidden) throw new PrivateAddressError(`${hostname} is at the special-use address ${forbidden}`);

    let failure: unknown = new Error(`${hostname} has no address`);
    for (const address of addresses) {
      try {
        return await dial({
          ...options,
          hostname: address,
          servername: isIP(hostname) ? undefined : hostname,
        });
      } catch (error) {
        failure = error;
      }
    }
    throw failure;
  }

  let dispatcher: Agent | undefined;
  return async (url, init) => {
    // It is large, and a server whose clients are all known may never fetch.
    const { Agent, fetch } = await import('undici');
    dispatcher ??= new Agent({
      pipelining: 0, // No idle connections to hosts that strangers named.
      connect: callbackify(connect) as buildConnector.connector,
    });
    return fetch(url, { ...(init as object), dispatcher }) as Promise<Response>;
  };
}
