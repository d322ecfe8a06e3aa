import type { Projects } from '../../compat/tool-set.js';
import type { Project } from '../../model/project.js';

function observedProject(project: Project, onWork: () => void): Project {
  const ask: Project['ask'] = (question, options) =>
    project
      .ask((graph) => {
        onWork();
        return question(graph);
      }, options)
      .finally(onWork);
  return new Proxy(project, {
    get(target, name) {
      const member: unknown = name === 'ask' ? ask : Reflect.get(target, name);
      return typeof member === 'function' ? member.bind(target) : member;
    },
  });
}

/**
 * The same projects, for one call. `onWork` is told before each stretch of that call's own work: a query, and the
 * rendering of its result. Indexing is shared with other calls, so it is not among them.
 */
export function observed(projects: Projects, onWork: () => void): Projects {
  return {
    current: async () => observedProject(await projects.current(), onWork),
    permitted: async (folder) => observedProject(await projects.permitted(folder), onWork),
    at: async (folder) => observedProject(await projects.at(folder), onWork),
    switchTo: async (folder) => observedProject(await projects.switchTo(folder), onWork),
  };
}
