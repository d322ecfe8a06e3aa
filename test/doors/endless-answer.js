// Loaded with --import, it makes the rendering of one answer endless. No real question stays slow for good.
import fs from 'node:fs';

const { byteLength } = Buffer;

Buffer.byteLength = (text, ...rest) => {
  const isTheAnswer = String(text).includes('endless') && /\bat (?:fits|deliverable) /.test(new Error().stack);
  if (!isTheAnswer) return byteLength(text, ...rest);
  fs.writeFileSync(process.env.STUCK_PID_FILE, String(process.pid));
  for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
};
