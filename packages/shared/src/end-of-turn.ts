import { setImmediate } from 'node:timers';

let ending: Promise<void> | undefined;

/**
 * Resolves once the event loop has dealt with all the input that it has at hand. Whoever waits meanwhile shares the
 * promise, so they go on in step: each piece of code runs for all of them while it is in the processor's cache.
 */
export function endOfTurn(): Promise<void> {
  ending ??= new Promise((resolve) => {
    setImmediate(() => {
      ending = undefined;
      resolve();
    });
  });
  return ending;
}
