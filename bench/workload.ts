// A coding agent's turns, made up but of realistic sizes: tool results of up to a few kilobytes, none repeating.
const WORDS =
  'ledger invoice refund export parser schema session cursor retry webhook budget import report config index queue'.split(
    ' ',
  );
const word = (n) => WORDS[n % WORDS.length];
const code = (n, lines) =>
  Array.from(
    { length: lines },
    (_, line) => `export const ${word(n + line)}${n}_${line} = compute(${word(n * 3 + line)}, '${word(line)} ${n}');`,
  ).join('\n');

function toolCall(n) {
  const path = `src/${word(n)}/${word(n >> 4)}${n}.ts`;
  return [
    { name: 'grep', input: { pattern: `${word(n)}${n}`, path: 'src' }, output: code(n, 6) },
    { name: 'read', input: { path }, output: code(n, 60) },
    { name: 'edit', input: { path, old: code(n, 2), new: code(n + 1, 3) }, output: `Updated ${path}` },
    { name: 'shell', input: { command: `npm test -- ${path}` }, output: `PASS ${path}\n${n} passed in 1.${n % 10}s` },
  ][n % 4];
}

function turn(number) {
  const task = `Fix the ${word(number)} export so that the ${word(number + 5)} tests in src pass again`;
  const steps = Array.from({ length: 8 }, (_, step) => {
    const n = number * 8 + step;
    const { output, ...call } = { ...toolCall(n), callId: `call_${n}` };
    const usage = { input: 900, output: 200, cacheRead: 20_000, cacheWrite: 600 };
    return [
      { type: 'model', model: 'acme/large', ok: true, usage, contextUsed: 0.3, costUsd: 0.01 },
      { type: 'tool_start', ...call },
      { type: 'tool', ...call, output, ok: true },
    ];
  });
  return [
    { type: 'message', role: 'user', text: task },
    { type: 'state', status: 'working', task },
    ...steps.flat(),
    { type: 'message', role: 'assistant', text: `The ${word(number)} export is fixed, in ${number + 2} files.` },
    { type: 'state', status: 'done' },
  ];
}

export const EVENTS_A_TURN = turn(0).length;

/** Events `from` to `from + count` of one endless session. */
export function events(from, count) {
  const first = Math.floor(from / EVENTS_A_TURN);
  const turns = Array.from({ length: Math.ceil(count / EVENTS_A_TURN) + 1 }, (_, n) => turn(first + n));
  return turns
    .flat()
    .slice(from % EVENTS_A_TURN)
    .slice(0, count);
}
