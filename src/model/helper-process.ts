/** For a Node process of our own. It opens no connection, and reading extra certificates would triple its start-up. */
export function helperEnvironment(): NodeJS.ProcessEnv {
  return { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
}
