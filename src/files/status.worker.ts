import { parentPort } from 'node:worker_threads';
import { statusOf } from './stamp.js';
import { post } from './status-board.js';
import type { StatusBoard } from './status-board.js';

let board: StatusBoard;

// A message is a new board, or the number of a sweep that has begun.
parentPort!.on('message', (message: StatusBoard | number) => {
  if (typeof message !== 'number') {
    board = message;
    return;
  }
  for (let index = board.paths.length - 1; index > Atomics.load(board.reached, 0); index--) {
    const status = statusOf(board.paths[index]!);
    if (status) post(board, message, index, status);
  }
});
