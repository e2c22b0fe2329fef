import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { bareHost } from './loopback.ts';
import { errorCode, OperatorError } from './operator-error.ts';

export interface ListenAddress {
  host: string;
  port: number;
}

const DRAIN_MS = 10_000;

/** How long a shutdown gives calls, so that there is time to tell their clients before connections are cut. */
export const CALL_GRACE_MS: number = DRAIN_MS - 1000;

/** Longer than proxies keep an idle connection, so that they never send on one that we are closing. */
const KEEP_ALIVE_MS = 125_000;

/** Browsers and `fetch` open connections ahead of need. Node never counts one as idle before its first request. */
const FIRST_BYTE_MS = 500;

const openSockets = new WeakMap<Server, Set<Socket>>();

/** Reads `HOST:PORT`, with an IPv6 host in brackets. */
export function parseListenAddress(text: string): ListenAddress | undefined {
  const url = /^[^/@?#]+:\d+$/.test(text) ? URL.parse(`tcp://${text}`) : null;
  return url ? listenAddressOf(url) : undefined;
}

/** Where a server listens when its URL is plain http on loopback. */
export function listenAddressOf(url: URL): ListenAddress {
  return { host: bareHost(url), port: Number(url.port || 80) };
}

/** Binds the server, and gives the port, which the system chooses for 0. `setting` is how the operator changes it. */
export async function listen(server: Server, address: ListenAddress, setting: string): Promise<number> {
  const { host, port } = address;
  server.keepAliveTimeout = KEEP_ALIVE_MS;
  const sockets = new Set<Socket>();
  openSockets.set(server, sockets);
  server.on('connection', (socket) => sockets.add(socket.once('close', () => sockets.delete(socket))));
  try {
    await once(server.listen(port, host), 'listening');
    return (server.address() as AddressInfo).port;
  } catch (cause) {
    const code = errorCode(cause);
    const message =
      code === 'EADDRINUSE'
        ? `${host}:${port} is already in use. Stop the program that holds it, or choose another port with ${setting}.`
        : `cannot listen on ${host}:${port} (${code}). Choose an address of this machine and a port above 1023 with ${setting}.`;
    throw new OperatorError(message, { cause });
  }
}

/** Stops accepting connections and lets open requests finish, for up to ten seconds. */
export async function drain(server: Server): Promise<void> {
  const sweep = setInterval(() => server.closeIdleConnections(), 25);
  const unused = setTimeout(() => {
    for (const socket of openSockets.get(server) ?? []) if (socket.bytesRead === 0) socket.destroy();
  }, FIRST_BYTE_MS);
  const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
  await new Promise((resolve) => server.close(resolve));
  clearInterval(sweep);
  clearTimeout(unused);
  clearTimeout(deadline);
}

/** Resolves at the first SIGINT or SIGTERM. Later ones are ignored, so a wrapper may pass on Ctrl-C. */
export function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => resolve());
  });
}
