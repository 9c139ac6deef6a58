// Checks the names and values that a page gives against a lesson. The engine judges; this finds the words.
import type { Figure } from '../engine/engine.ts';
import type { Lesson, Problem, Step } from '../engine/records.ts';
import { problem, unknownName } from './problems.ts';

export const namesOf = (items: { name: string }[] = []): string[] => items.map(({ name }) => name);

/** The names in an attribute such as `controls`, or nothing if it is absent. */
export function listed(attribute: string | null): string[] | undefined {
  return attribute?.split(/[\s,]+/).filter((name) => name && name !== 'none');
}

/** Whether some step has such a parameter. A vector's components are parameters called name.x and so on. */
export function knows({ parameters, otherNames }: Lesson, name: string): boolean {
  return namesOf(parameters).includes(name) || otherNames.includes(name.split('.')[0] as string);
}

/** Why `name` cannot be given `value`. */
export function refusal(lesson: Lesson | undefined, name: string, value?: unknown): Problem {
  const choices = lesson?.parameters.find((each) => each.name === name)?.choices;
  if (choices === undefined) return unknownName(name, namesOf(lesson?.parameters));
  return problem(
    `“${value}” is not a value for ${name}, which takes ${choices}.`,
    `${name} 不能取“${value}”，可取的值：${choices}。`,
  );
}

export function startingValues(element: Element): [name: string, value: string][] {
  const values = new URLSearchParams(element.getAttribute('values') ?? '');
  return [...values].map(([name, value]) => [name.trim(), value.trim()]);
}

/** The mistakes in `values`, `controls` and `steps`. */
export function checkAttributes(element: Element, figure: Figure, lesson: Lesson, steps: Step[]): Problem[] {
  const names = (attribute: string): string[] => listed(element.getAttribute(attribute)) ?? [];
  return [
    ...startingValues(element)
      .filter(([name, value]) => !knows(lesson, name) || !figure.allows(name, value))
      .map((setting) => refusal(lesson, ...setting)),
    ...names('controls')
      .filter((name) => !knows(lesson, name))
      .map((name) => refusal(lesson, name)),
    ...names('steps')
      .filter((name) => !namesOf(steps).includes(name))
      .map((name) => unknownName(name, namesOf(steps))),
  ];
}
