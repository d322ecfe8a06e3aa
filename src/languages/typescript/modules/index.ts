import type { ModuleHost, ModuleRules } from '../../../model/language.js';
import { BuildOutput } from './build-output.js';
import { BundlerAliases } from './bundler-aliases.js';
import { ConfigReader } from './config-reader.js';
import { Locator } from './locator.js';
import { Manifests } from './manifests.js';
import { describePackage } from './packages.js';
import { Projects } from './projects.js';
import { Specifiers } from './specifiers.js';
import { TsconfigLoader } from './tsconfig.js';

/** The module rules of TypeScript and JavaScript. They lead to sources, whether or not anything is built or installed. */
export function createModuleRules(host: ModuleHost): ModuleRules {
  const reader = new ConfigReader(host);
  const manifests = new Manifests(host, reader);
  const projects = new Projects(host.files, new TsconfigLoader(reader, manifests));
  const output = new BuildOutput((file) => host.isSource(file), manifests, projects);
  const locator = new Locator(host, manifests, output);
  const specifiers = new Specifiers(host, manifests, projects, locator, new BundlerAliases(host));
  return {
    resolve: (specifier, from) => specifiers.resolve(specifier, from),
    packages: () => manifests.all().flatMap((manifest) => describePackage(manifest, host, locator) ?? []),
    notes() {
      // Everything is read first, so that the notes do not depend on which files were resolved.
      manifests.all();
      projects.all();
      return [...reader.notes].sort();
    },
  };
}
