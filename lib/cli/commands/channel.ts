import { Command } from 'commander';
import { command, configOption } from '../options.js';

export function channelCommand(): Command {
  const setup = command('setup', "register a chat channel's webhook and commands, and print the remaining steps")
    .argument('<name>', 'the channel, as the configuration names it')
    .option('--url <address>', "the guardian's public address (default: publicUrl, else the service in use)")
    .addOption(configOption())
    .action(async (name, options) => (await import('./channel-setup.js')).setUpChannel(name, options));
  return new Command('channel').description('set up chat channels').addCommand(setup);
}
