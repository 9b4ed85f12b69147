#!/usr/bin/env node
// The SDK's notice about its future Node versions is for us, not for someone who asked for a status.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';

const { main } = await import('../lib/cli/program.js');
await main();
