import type { Command } from 'commander';
import { command } from '../options.js';

export const transferCommands = (): Command[] => [
  command('export', 'save all stored data, as JSON Lines')
    .argument('[file]', 'where to write it; gzipped if it ends in .gz (default: standard output)')
    .action(async (file, options) => (await import('./transfer-run.js')).exportData(file, options)),
  command('import', 'add exported data to a guardian; what is already there is kept')
    .argument('<file>', 'an export, perhaps gzipped; - for standard input')
    .option('--replace', 'write over items that are already there')
    .action(async (file, options) => (await import('./transfer-run.js')).importData(file, options)),
];
