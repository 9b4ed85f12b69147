import { Command } from 'commander';
import { agentOption, command, langOption } from '../options.js';

type Runs = typeof import('./models-run.js');

const run =
  (name: keyof Runs) =>
  async (...args: unknown[]): Promise<void> =>
    ((await import('./models-run.js'))[name] as (...args: unknown[]) => Promise<void>)(...args);

export const modelsCommand = (): Command =>
  new Command('models')
    .description("see models' health, and steer which one an agent uses")
    .addCommand(
      command('status', 'show each model, and which one each agent is on')
        .addOption(langOption())
        .action(run('status')),
      { isDefault: true },
    )
    .addCommand(
      command('probe', 'probe models now; exits with 1 if one fails')
        .argument('[models...]', 'the models (default: all)')
        .action(run('probe')),
    )
    .addCommand(
      command('diagnose', 'say what is wrong and what to do; exits with 1 if anything is')
        .addOption(langOption())
        .action(run('diagnose')),
    )
    .addCommand(
      command('heal', 'probe every model and move agents now')
        .option('--dry-run', 'only say who would move')
        .action(run('heal')),
    )
    .addCommand(
      command('history', 'list what the healer did, latest first')
        .addOption(agentOption('one agent (default: all)'))
        .option('-n, --limit <count>', 'how many', '20')
        .addOption(langOption())
        .action(run('history')),
    )
    .addCommand(
      command('pin', 'hold an agent on one model')
        .argument('<agent>', 'the agent')
        .argument('[model]', 'provider/model (default: the one it is on)')
        .action(run('pin')),
    )
    .addCommand(
      command('unpin', 'hand an agent back to the healer').argument('<agent>', 'the agent').action(run('unpin')),
    )
    .addCommand(
      command('import', "print a Zo healer's fallback-chain.json as configuration")
        .argument('<file>', 'the fallback-chain.json')
        .option('--token <reference>', "where Zo's token is kept: ssm:/path or env:NAME", 'env:ZO_TOKEN')
        .action(run('importFile')),
    );
