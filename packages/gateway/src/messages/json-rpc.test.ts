import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { hasDelicateNumber, parseExactly } from './json-rpc.ts';

const number = fc.stringMatching(/^-?(0|[1-9]\d{0,20})(\.\d{1,20})?([eE][+-]?\d{1,3})?$/);
const space = fc.constantFrom('', ' ', '\n\t', '\r\n');

test('every number is written back as it was read, wherever it stands', () => {
  const places = [(n) => `[${n}]`, (n) => `[1.5,${n},2]`, (n) => `{"a":${n}}`, (n) => `{"a":${n},"b":"1.0"}`];
  fc.assert(
    fc.property(
      fc.oneof(number, fc.constant('-0')),
      space,
      fc.constantFrom(...places),
      (text, gap, place) => {
        expect(JSON.stringify(parseExactly(place(gap + text + gap)))).toBe(place(text));
      },
    ),
    { seed: 8259, numRuns: 1000 },
  );
});

test.each([
  '{"modified":"2026-07-28T05:49:09.123Z"}',
  '{"scores":[0.25,-1.5,1e+21]}',
  '"see: 1.0 and later"',
])('%s needs no slow reading', (json) => expect(hasDelicateNumber(json)).toBe(false));

test('text with millions of digits in a row is read like any other', () => {
  const text = `digits: ${'1'.repeat(12_000_000)}, and more`;
  expect(parseExactly(JSON.stringify({ text })).text.length).toBe(text.length);
});
