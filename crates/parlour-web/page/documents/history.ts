// A document's contents over time, for undo and redo. Each function gives a new history.

/** Older steps are forgotten beyond either limit, since all of them are written at each save. */
const MOST_STEPS = 500;
const MOST_CHARACTERS = 16_000_000;

interface Step<Content> {
  content: Content;
  /** The length of the content as JSON. */
  size: number;
}

export interface History<Content> {
  steps: Step<Content>[];
  /** The index of the present step. Later steps can be redone. */
  at: number;
}

function step<Content>(content: Content): Step<Content> {
  return { content, size: JSON.stringify(content).length };
}

/** A history that has come to `content` through the `earlier` contents. */
export function historyOf<Content>(content: Content, earlier: Content[] = []): History<Content> {
  return withinLimits([...earlier, content].map(step));
}

export function present<Content>({ steps, at }: History<Content>): Content {
  const found = steps[at];
  if (!found) throw new Error("the document is damaged");
  return found.content;
}

export function isSame(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

export function size({ steps }: History<unknown>): number {
  return steps.reduce((sum, one) => sum + one.size, 0);
}

/** Adds a step after the present one, in place of those that could be redone. */
export function pushed<Content>(history: History<Content>, content: Content): History<Content> {
  return withinLimits([...history.steps.slice(0, history.at + 1), step(content)]);
}

/** Changes the present step, and leaves the others as they are. */
export function amended<Content>(history: History<Content>, content: Content): History<Content> {
  return { steps: history.steps.with(history.at, step(content)), at: history.at };
}

/** Sets some fields in every step, so that undo and redo leave them alone. */
export function withSetting<Content>(
  history: History<Content>,
  setting: Partial<Content>,
): History<Content> {
  const steps = history.steps.map(({ content }) => step({ ...content, ...setting }));
  return { steps, at: history.at };
}

/** The history one step back or forward, if it has such a step. */
export function moved<Content>(
  history: History<Content>,
  by: -1 | 1,
): History<Content> | undefined {
  const at = history.at + by;
  return history.steps[at] && { steps: history.steps, at };
}

/** The last change can always be undone, however large it is. */
function withinLimits<Content>(all: Step<Content>[]): History<Content> {
  const steps = all.slice(-MOST_STEPS);
  let characters = size({ steps, at: 0 });
  while (steps.length > 2 && characters > MOST_CHARACTERS) characters -= steps.shift()?.size ?? 0;
  return { steps, at: steps.length - 1 };
}
