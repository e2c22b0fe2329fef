import { resolve } from 'node:path';
import {
  type ContentOf,
  listenAddress,
  readSecret,
  type SecretSource,
  SettingError,
  settingsReader,
} from '@gatehouse/settings-file';
import type { ListenAddress } from '@gatehouse/shared';
import { placesOfGateway } from './places.ts';
import { gatewaySchema } from './schema.ts';
import { type ServerSettings, serverSettings } from './server-settings.ts';

export const GATEWAY_PORT = 9002;
const SHORTEST_KEY = 32;

/** One server, and the process that runs it alone. */
export interface GatewaySettings extends ServerSettings {
  listen: ListenAddress;
  data: string;
  sessionKey?: string;
  logLevel: string;
}

/**
 * Reads and checks the gateway's file. `dataFolder` takes the place of its `data`. Any fault is an
 * `OperatorError` with its place and the fix.
 */
export function loadGatewaySettings(path: string, dataFolder?: string): GatewaySettings {
  const read = settingsReader(gatewaySchema, (content: ContentOf<typeof gatewaySchema>, folder, file) => {
    const data = resolve(dataFolder ?? resolve(folder, content.data));
    const server = serverSettings(content, placesOfGateway(file, content, data));
    const credential = content.credential && {
      clientId: content.credential.client_id,
      clientSecret: readSecret('credential.client_secret', content.credential.client_secret, folder),
    };
    return {
      ...server,
      guard: { ...server.guard, credential },
      listen: listenAddress(content.listen, server.guard.resource, GATEWAY_PORT),
      data,
      sessionKey: content.session_key && sessionKey(content.session_key, folder),
      logLevel: content.log_level,
    };
  });
  return read(path);
}

function sessionKey(source: SecretSource, folder: string): string {
  const key = readSecret('session_key', source, folder);
  if (key.length >= SHORTEST_KEY) return key;
  throw new SettingError(
    'session_key',
    `is shorter than ${SHORTEST_KEY} characters. Make one with openssl rand -hex 32.`,
  );
}
