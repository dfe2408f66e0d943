// What a document of DobadoBots holds, and how one is made from a lesson, files or version 0.1.

import type { BuiltinLevel } from "../../pkg/parlour_web.js";
import type { Draft } from "../documents/desk";
import { inheritedSlot } from "../documents/inherited";
import { messageOf } from "../dom";
import { bytesOf, stem, textOf } from "../files";
import type { Parlour } from "../library";

export interface Work {
  /** The name of a built-in level, or else a level's JSON. */
  level: string;
  program: string;
}

export const FIRST_PROGRAM = "# The whole program runs again at every step.\nturnLeft\n";

/** A built-in level has one document that the menu comes back to. */
export function builtinDraft(builtin: BuiltinLevel, program?: string): Draft<Work> {
  const example = builtin.isLesson ? FIRST_PROGRAM : builtin.program;
  const content = { level: builtin.name, program: program ?? example };
  return { id: `level:${builtin.name}`, name: builtin.title, content };
}

export function inheritedDrafts(builtins: BuiltinLevel[]): Draft<Work>[] {
  const drafts = new Map<string, Draft<Work>>();
  const programOf = (slot: string) => inheritedSlot<string>(`dobado:program:${slot}`);
  for (const builtin of builtins) {
    const program = programOf(builtin.name);
    if (program !== undefined) drafts.set(builtin.name, builtinDraft(builtin, program));
  }
  for (const [slot, name] of Object.entries({ mine: "My level", link: "From a link" })) {
    const level = inheritedSlot<string>(`dobado:${slot}`);
    const program = programOf(slot) ?? FIRST_PROGRAM;
    if (level !== undefined) drafts.set(slot, { name, content: { level, program } });
  }
  const last = drafts.get(inheritedSlot<string>("dobado:level") ?? "");
  const others = [...drafts.values()].filter((draft) => draft !== last);
  return last ? [...others, last] : others;
}

interface Named {
  name: string;
  text: string;
}

/**
 * A draft for each level and each program among some files. A lone level or a lone program goes
 * with each file of the other kind, and the `present` work gives whatever else is lacking.
 */
export async function readFiles(
  library: Parlour,
  files: File[],
  present: Work,
): Promise<{ drafts: Draft<Work>[]; warnings: string[]; errors: string[] }> {
  const levels: Named[] = [];
  const programs: Named[] = [];
  const warnings: string[] = [];
  const errors: string[] = [];
  for (const file of files) {
    try {
      const bytes = await bytesOf(file);
      const text = await textOf(file);
      const level = await library.readLevelOrProgram(file.name, bytes, text);
      if (level) {
        levels.push({ name: level.title ?? stem(file.name), text: level.json });
        warnings.push(...level.warnings.map((warning) => `${file.name}: ${warning}`));
      } else {
        programs.push({ name: stem(file.name), text });
        if (text.includes("\uFFFD")) warnings.push(`${file.name}: some of it is not UTF-8.`);
      }
    } catch (error) {
      errors.push(`${file.name}: ${messageOf(error)}`);
    }
  }

  const only = (all: Named[]) => (all.length === 1 ? all[0]?.text : undefined);
  const level = only(levels) ?? present.level;
  const program = only(programs) ?? present.program;
  const ofLevels = levels.map(({ name, text }) => ({ name, content: { level: text, program } }));
  const ofPrograms = programs.map(({ name, text }) => ({
    name,
    content: { level, program: text },
  }));
  let drafts = [...ofLevels, ...ofPrograms];
  if (levels.length === 1 && programs.length > 0) drafts = ofPrograms;
  if (programs.length === 1 && levels.length > 0) drafts = ofLevels;
  return { drafts, warnings, errors };
}
