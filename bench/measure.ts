export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

export async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** Each contender measures itself once a round, in alternating order, after a round to warm up. Returns their medians. */
export async function interleaved(rounds, ...contenders) {
  const results = contenders.map(() => []);
  for (let round = 0; round <= rounds; round += 1) {
    const order = [...contenders.keys()];
    for (const index of round % 2 ? order.reverse() : order) results[index].push(await contenders[index]());
  }
  return results.map((values) => median(values.slice(1)));
}

export function report(what, figure, holds) {
  console.log(`${holds ? 'ok  ' : 'MISS'} ${what}: ${figure}`);
  if (!holds) process.exitCode = 1;
}

export function reportRatio(what, [ours, base], unit, { atMost = Infinity, atLeast = 0 }) {
  const ratio = ours / base;
  const target = atLeast ? `at least ${atLeast}` : `at most ${atMost}`;
  report(
    what,
    `${ratio.toFixed(2)} (${target}; ${ours.toFixed(1)} against ${base.toFixed(1)} ${unit})`,
    ratio <= atMost && ratio >= atLeast,
  );
}
