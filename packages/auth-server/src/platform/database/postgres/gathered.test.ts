import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Outage } from '../faults.ts';
import { gathered } from './gathered.ts';

function start() {
  const batches = [];
  const call = gathered((inputs) => {
    const { promise, resolve, reject } = Promise.withResolvers();
    batches.push({ inputs, answer: () => resolve(inputs.map((input) => -input)), reject });
    return promise;
  });
  const answers = [];
  async function sizesAfter(calls) {
    for (let made = 0; made < calls; made++) answers.push(call(answers.length + 1).catch((error) => error));
    await nextTurn();
    await nextTurn();
    return batches.map(({ inputs }) => inputs.length);
  }
  return { batches, answers, sizesAfter };
}

test('a few calls wait for the batch that is away, many do not, and two are away at most', async () => {
  const { batches, answers, sizesAfter } = start();
  expect(await sizesAfter(1)).toEqual([1]);
  expect(await sizesAfter(5)).toEqual([1]);
  expect(await sizesAfter(1)).toEqual([1, 6]);
  expect(await sizesAfter(201)).toEqual([1, 6]);
  batches[1].answer();
  expect(await sizesAfter(0)).toEqual([1, 6, 200]);
  for (const batch of [batches[2], batches[0]]) batch.answer();
  expect(await sizesAfter(0)).toEqual([1, 6, 200, 1]);
  batches[3].answer();
  expect(await Promise.all(answers)).toEqual(answers.map((_, index) => -index - 1));
});

test('an outage also fails those who wait, and later calls go on', async () => {
  const { batches, answers, sizesAfter } = start();
  await sizesAfter(1);
  const sizes = sizesAfter(6);
  batches[0].reject(new Outage('down'));
  expect(await sizes).toEqual([1]);
  expect(await Promise.all(answers)).toEqual(Array(7).fill(expect.any(Outage)));
  expect(await sizesAfter(1)).toEqual([1, 1]);
});
