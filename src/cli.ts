#!/usr/bin/env node
import v8 from 'node:v8';
import { main } from './cli/main.js';

// Indexing runs hundreds of small functions for seconds: inlining them costs more time than it regains.
v8.setFlagsFromString('--no-turbo-inlining');

await main(process.argv.slice(2));
