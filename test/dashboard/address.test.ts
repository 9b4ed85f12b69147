import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readAddress, sessionLink, tokenInLink, typedToken } from '../../lib/dashboard/app/address.js';

test("a session's link carries any name", () => {
  const name = fc.oneof(fc.string({ minLength: 1 }), fc.string({ minLength: 1, unit: 'grapheme' }));
  const carries = fc.property(name, name, (agent, session) => {
    const { hash } = new URL(sessionLink(agent, session), 'http://127.0.0.1');
    expect(readAddress(hash)).toEqual({ path: '/session', query: { agent, session } });
  });
  fc.assert(carries, { seed: 8 });
  expect(tokenInLink(sessionLink('#token=x', 'token=y'))).toBeUndefined();
});

test.for([
  'a+b/c=',
  '  a+b/c=\r\n',
  '\ufeffa+b/c=\u200b\u00a0',
  '"a+b/c="',
  '“a+b/c=”',
  'Bearer a+b/c=',
  'Authorization: Bearer a+b/c=',
  "export GUARDIAN_TOKEN='a+b/c='",
  'http://127.0.0.1:7477/#token=a%2Bb%2Fc%3D',
  'Dashboard: http://127.0.0.1:7477/#token=a+b/c= ',
])('%j is read as the token in it', (typed) => {
  expect(typedToken(typed)).toBe('a+b/c=');
});

test('a token that was never encoded keeps its percent sign', () => {
  expect(tokenInLink('#token=100%sure')).toBe('100%sure');
});
