/** For AGENTS.md and its like: sub-agents see those files, and do not see a server's instructions. */
export const INSTRUCTIONS = `## Finding your way in the code

Ask Trigpoint (MCP server \`trigpoint\`) before you grep or read whole files. Its answers are current, resolved like a
compiler's, and say what they leave out. Without the MCP tools, run the command.

| To learn | Tool | Command |
| --- | --- | --- |
| How something works | \`explore\` | \`trigpoint explore "how are orders saved"\` |
| What the repository or a folder holds | \`overview\` | \`trigpoint overview src\` |
| Where something is declared | \`find\` | \`trigpoint find save\` |
| What is in a file or type | \`outline\` | \`trigpoint outline src/store.ts\` |
| A declaration's source | \`show\` | \`trigpoint show Store.save\` |
| Callers, callees, implementations, paths | \`trace\` | \`trigpoint trace Store.save\` |
| What a change reaches, and which tests to run | \`impact\` | \`trigpoint impact\` |
| Where code has a given shape | \`search\` | \`trigpoint search '$X.save($$$)'\` |
| Where a text or a printed message comes from | \`find\` | \`trigpoint find "user 42 not found" --kind text\` |
| What can be deleted | \`find\` | \`trigpoint find --kind unused\` |
| The edits of a rename | \`impact\` | \`trigpoint rename Store.save keep\` |

An answer lists the places that it could not resolve, so it needs no second grep. Grep is as good for one exact string,
and better for ignored files.`;

export const STARTER_PROMPT =
  'Use Trigpoint to get to know this repository. Call overview, then explore how its main job is done, ' +
  'and tell me where you would start reading and why.';
