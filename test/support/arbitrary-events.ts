import fc from 'fast-check';

const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined });
const pick = fc.constantFrom;

/** Events that reach every kind of incident within a few dozen steps. */
export function anyEvent(text = pick('a', 'b')) {
  const event = (type, fields) => fc.record({ type: fc.constant(type), ...fields });
  const name = text.map((value) => `n${value}`.slice(0, 190));
  return fc.oneof(
    event('state', {
      status: pick('working', 'working', 'waiting', 'done', 'error', 'idle'),
      task: maybe(text),
      error: maybe(text),
      fatal: fc.boolean(),
      for: maybe(pick(5, 900)),
    }),
    event('heartbeat', { every: maybe(pick(0, 30)), host: maybe(fc.record({ zombies: pick(0, 9) })) }),
    event('message', { role: pick('user', 'assistant'), text, messageId: maybe(name), replyTo: maybe(name) }),
    event('tool_start', { name, callId: maybe(name), for: maybe(pick(5, 900)) }),
    { weight: 3, arbitrary: event('tool', { name, input: text, output: text, ok: fc.boolean(), callId: maybe(name) }) },
    event('model', { model: name, ok: fc.boolean(), costUsd: pick(0, 0.6) }),
    event('signal', { kind: pick('correction', 'escalation', 'rule_trigger', 'permission'), risk: pick('high') }),
  );
}
