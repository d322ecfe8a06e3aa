#!/usr/bin/env node
import { tuneProcess } from './processes/tuning.js';
import { launchEarly } from './mcp/engine/launch.js';

const argv = process.argv.slice(2);
if (argv[0] === 'serve') launchEarly();

const { main } = await import('./cli/main.js');
tuneProcess();
await main(argv);
