import type { Command } from 'commander';
import { command, configOption } from '../options.js';

export function replayCommand(): Command {
  return command('replay', 'see where the guardian would have stepped in on recorded runs; needs no service')
    .argument(
      '<files...>',
      'JSON Lines of runs (perhaps gzipped), Claude Code transcripts or OpenAI-style message lists; - for standard input',
    )
    .addOption(configOption())
    .option('-a, --agent <name>', "use this agent's settings")
    .option('--run <id>', 'only this run')
    .option('--timeline', 'show the timeline of every run, however many there are')
    .action(async (files, options) => (await import('./replay-run.js')).replayFiles(files, options));
}
