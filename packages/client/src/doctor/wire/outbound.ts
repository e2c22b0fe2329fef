import { isIP } from 'node:net';
import { bareHost, canonicalResource, isSecureUrl, OperatorError } from '@gatehouse/shared';
import ipaddr from 'ipaddr.js';
import { addressesOf, guardedFetch, isPublicAddress, type Network } from '../../network/guarded-fetch.ts';
import { Fault, PUBLIC_ADDRESS_FIX } from '../report/fault.ts';
import { networkFault, TIMEOUT_MS } from './network-fault.ts';

const MAX_BYTES = 4 * 1024 * 1024;
const PRIVATE_RANGES = ['private', 'uniqueLocal', 'carrierGradeNat'];
const INTERNAL_NAME = /^[^.]+$|\.(?:internal|local|svc|home\.arpa)$/;

/** From the outside in. A server may send the doctor outwards, but never further in than it is itself. */
const ZONES = ['public', 'private', 'loopback', 'never'] as const;

/** A server named an address that only its own side of the proxy can reach. */
export class Leak extends Fault {}

/** Every request of the doctor: vetted, bounded in size and time, and with no redirect followed (RFC 9728 §7.7). */
export class Outbound {
  /** The address that the user typed. All others were chosen by a server. */
  readonly target: URL;
  readonly #network: Network;
  readonly #addresses = new Map<string, Promise<string[]>>();

  constructor(target: URL, network: Network) {
    this.target = target;
    this.#network = { connect: network.connect, resolve: (name) => this.#resolveOnce(network, name) };
  }

  /** Throws a `Fault` unless a client could safely go there. `what` begins the sentence that says so. */
  async vet(address: string | URL, what = 'The address'): Promise<URL> {
    const url = URL.parse(String(address));
    if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
      throw new Fault(`${what} is not a plain web address: ${address}`, 'Give a whole https URL there.');
    }
    if (url.origin === this.target.origin) return url;
    const leak = new Leak(`${what} leaks an internal address: ${url}`, PUBLIC_ADDRESS_FIX);
    if (!isSecureUrl(url)) {
      const host = bareHost(url);
      if (isIP(host) ? !isPublicAddress(host) : INTERNAL_NAME.test(host)) throw leak;
      throw new Fault(`${what} is plain http: ${url}`, PUBLIC_ADDRESS_FIX);
    }
    const allowed = Math.min(...(await this.#depths(this.target)), ZONES.indexOf('loopback'));
    if ((await this.#depths(url)).some((depth) => depth > allowed)) throw leak;
    return url;
  }

  /** The body streams, because an MCP server may keep an event stream open after its answer. */
  readonly fetch = async (address: string | URL, init: RequestInit = {}): Promise<Response> => {
    const url = await this.vet(address);
    const headers = new Headers(init.headers);
    headers.set('user-agent', 'gatehouse-doctor');
    const signal = AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(init.signal ? [init.signal] : [])]);
    const request = { ...init, headers: Object.fromEntries(headers), signal, redirect: 'manual' as const };
    try {
      const response = await guardedFetch(this.#network, [url.origin])(url, request);
      const head = { status: response.status, headers: [...response.headers] };
      return new Response(response.body?.pipeThrough(sizeLimit(url)), head);
    } catch (error) {
      throw networkFault(url, error);
    }
  };

  async #depths(url: URL): Promise<number[]> {
    try {
      const addresses = await addressesOf(this.#network, bareHost(url));
      return addresses.map((address) => ZONES.indexOf(zoneOf(address)));
    } catch (error) {
      throw networkFault(url, error);
    }
  }

  /** The addresses that were vetted are then the ones dialled, whatever the name says later. */
  #resolveOnce(network: Network, name: string): Promise<string[]> {
    const addresses = this.#addresses.get(name) ?? network.resolve(name);
    this.#addresses.set(name, addresses);
    return addresses;
  }
}

/** No server belongs at the other special-use addresses, among which are the clouds' metadata services. */
function zoneOf(address: string): (typeof ZONES)[number] {
  if (isPublicAddress(address)) return 'public';
  const range = ipaddr.parse(address).range();
  if (range === 'loopback') return 'loopback';
  return PRIVATE_RANGES.includes(range) ? 'private' : 'never';
}

function sizeLimit(url: URL): TransformStream<Uint8Array, Uint8Array> {
  let size = 0;
  return new TransformStream({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MAX_BYTES) throw new Fault(`${url} sent more than 4 MiB.`, 'Make the answer smaller.');
      controller.enqueue(chunk);
    },
  });
}

/** The address as the user gave it, with any trailing slash: clients send it so too. It is not echoed, as it may hold a password. */
export function typedUrl(text: string): URL {
  if (canonicalResource(text)) return new URL(text);
  throw new OperatorError(
    "give the MCP server's whole URL, with no user name or fragment, such as https://mcp.example.com/mcp.",
  );
}
