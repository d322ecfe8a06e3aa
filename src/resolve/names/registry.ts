import { aliasValue } from '../core/evaluation.js';
import type { FileView } from '../core/file-view.js';
import { registryKey } from '../core/keys.js';
import type { Known } from '../core/values.js';

export interface Registration {
  file: FileView;
  value: Known;
}

/** What the files of the asker's family have registered under a name that `registeredName` made. */
export function registrationsOf({ repository, language }: FileView, name: string): Registration[] {
  return repository
    .filesOffering(registryKey(language, 'registered', name), language)
    .flatMap((file) => file.aliasesNamed(name).map((alias) => ({ file, value: aliasValue(file, alias, 'any') })));
}
