#!/usr/bin/env node
// The SDK's notice about its future Node versions is for us, not for someone who asked for a status.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';

const [command, platform, ...args] = process.argv.slice(2);
// Claude Code runs these two around every tool call, so they have a small bundle of their own.
if ((command === 'hook' || command === 'statusline') && platform === 'claude-code' && !args.includes('--help')) {
  const { createRequire } = process.getBuiltinModule('node:module');
  const hooks: typeof import('../lib/integrations/claude-code/main.js') = createRequire(import.meta.url)('./hooks.cjs');
  await hooks.main(command, args);
} else {
  const { main } = await import('../lib/cli/program.js');
  await main();
}
