#!/usr/bin/env node
import { main } from './cli/main.js';
import { tuneForIndexing } from './library/runtime.js';

tuneForIndexing();

await main(process.argv.slice(2));
