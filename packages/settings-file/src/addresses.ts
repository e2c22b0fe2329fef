import {
  type CanonicalResource,
  canonicalResource,
  clientAddress,
  isSecureUrl,
  type ListenAddress,
  listenAddressOf,
  parseListenAddress,
  withoutLogin,
} from '@gatehouse/shared';
import { SettingError } from './setting-error.ts';

export function serverUrl(path: string, text: string): CanonicalResource {
  const url = canonicalResource(text);
  if (!url) {
    throw new SettingError(
      path,
      'must be a whole URL with no user name or fragment, such as https://example.com.',
    );
  }
  if (withoutLogin(url) !== url)
    throw new SettingError(
      path,
      `is the address for clients. Tokens are for ${withoutLogin(url)}, so write that.`,
    );
  if (!isSecureUrl(new URL(url))) {
    throw new SettingError(path, 'may be http only on loopback. Use https, with a TLS proxy in front.');
  }
  return url;
}

export function issuerUrl(text: string): string {
  if (text.includes('?')) throw new SettingError('issuer', 'must have no query. Remove it.');
  return serverUrl('issuer', text);
}

/** Unless `text` says otherwise, a server listens at its own http address, or on loopback behind the proxy of an https one. */
export function listenAddress(text: string | undefined, ownUrl: string, port: number): ListenAddress {
  if (text === undefined) {
    return ownUrl.startsWith('http:') ? listenAddressOf(new URL(ownUrl)) : { host: '127.0.0.1', port };
  }
  return hostAndPort('listen', text, port);
}

export function hostAndPort(path: string, text: string, examplePort: number): ListenAddress {
  const address = parseListenAddress(text);
  if (!address) throw new SettingError(path, `must be HOST:PORT, for example 127.0.0.1:${examplePort}.`);
  return address;
}

export function proxyRange(path: string, text: string): string {
  try {
    clientAddress([text]);
    return text;
  } catch {
    throw new SettingError(path, 'must be an IP address, a CIDR range, loopback, linklocal or uniquelocal.');
  }
}
