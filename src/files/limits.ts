/** What docs/index.md promises. Past one of these a file is skipped, or the root refused, with the reason. */
export const LIMITS = {
  fileBytes: 16 * 1024 * 1024,
  bracketDepth: 2_000,
  /** A longer line is no fault by itself: only a file that consists mostly of code in such lines is minified. */
  lineLength: 5_000,
  /** For each process that parses. */
  parserBytes: 1536 * 1024 * 1024,
  files: 1_000_000,
  folderDepth: 200,
} as const;
