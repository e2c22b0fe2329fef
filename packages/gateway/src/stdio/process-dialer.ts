import type { Logger } from '@gatehouse/guard';
import type { StdioSettings } from '../settings/upstream-settings.ts';
import type { Dialer } from '../upstream/channel.ts';
import { ServerProcess } from './server-process.ts';

export function processDialer(settings: StdioSettings, logger: Logger): Dialer {
  const { process: sharing, maxProcesses, idleSeconds, timeoutSeconds, passRoots } = settings;
  return {
    sharing,
    maxChannels: maxProcesses,
    idleSeconds,
    timeoutSeconds,
    passRoots,
    dial: (owner, { receive }, accounts) => new ServerProcess(settings, logger, receive, owner, accounts),
  };
}
