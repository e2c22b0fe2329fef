import { stopSignal } from '@gatehouse/shared';

/** Aborted by Ctrl-C or SIGTERM, which from now on no longer end the process by themselves. */
export function interruption(): AbortSignal {
  const stop = new AbortController();
  void stopSignal().then(() => stop.abort());
  return stop.signal;
}
