import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { InFlight } from './in-flight.ts';

test('a value is there from when it is added until it is deleted, once', () => {
  const calls = new InFlight();
  const [first, second] = [{ n: 1 }, { n: 2 }];
  const forget = calls.add(first);
  calls.add(second, 7);
  expect([[...calls.values()], calls.get(7), calls.get('7')]).toEqual([[first, second], second, undefined]);
  expect([forget(), forget(), calls.size]).toEqual([true, false, 1]);
  expect([calls.delete(7), calls.get(7), calls.size]).toEqual([true, undefined, 0]);
});

test('what has come and gone does not reach the old heap', () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const oldBytes = () =>
    getHeapSpaceStatistics().find((space) => space.space_name === 'old_space').space_used_size;
  const calls = new InFlight();
  collect();
  const before = oldBytes();
  for (let n = 0; n < 2000; n++) {
    calls.add(new Array(1000).fill(n), n);
    calls.delete(n - 16);
  }
  collect({ type: 'minor' });
  collect({ type: 'minor' });
  // They took 16 MB in all.
  expect(oldBytes() - before).toBeLessThan(3_000_000);
  expect(calls.size).toBe(16);
});
