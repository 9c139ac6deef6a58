// Checks the names and values that a page gives against a lesson. The engine judges; this finds the words.
import { type Problem, problem } from '../base/problem.ts';
import type { Figure } from '../engine/figure.ts';
import type { Lesson, Step } from '../engine/records.ts';

export type Attribute = (name: string) => string | null;

export const namesOf = (items: { name: string }[] = []): string[] => items.map(({ name }) => name);

/** The names in an attribute such as `controls`, or nothing if it is absent. */
export function listed(attribute: string | null): string[] | undefined {
  return attribute?.split(/[\s,]+/).filter((name) => name && name !== 'none');
}

export function unknownName(name: string, choices: Iterable<string>): Problem {
  return problem('unknown-name', name, [...choices].join(', ') || '—');
}

/** Whether some step has such a parameter. A vector's components are parameters called name.x and so on. */
export function knows({ parameters, otherNames }: Lesson, name: string): boolean {
  const vector = name.replace(/\.[xyzw]$/, '');
  return (
    parameters.some((each) => `${each.name}.`.startsWith(`${name}.`)) ||
    otherNames.includes(name) ||
    otherNames.includes(vector)
  );
}

/** Why `name` cannot be given `value`. */
export function refusal(lesson: Lesson | undefined, name: string, value?: unknown): Problem {
  const choices = lesson?.parameters.find((each) => each.name === name)?.choices;
  if (choices === undefined) return unknownName(name, namesOf(lesson?.parameters));
  return problem('bad-value', value, name, choices);
}

export function startingValues(attribute: Attribute): [name: string, value: string][] {
  const values = new URLSearchParams(attribute('values') ?? '');
  return [...values].map(([name, value]) => [name.trim(), value.trim()]);
}

/**
 * The mistakes in `values`, `controls` and `steps`. A step that the reader moves to may have other ranges, which is no
 * mistake of the page's, so values are judged only if there is a `figure` to judge them.
 */
export function checkAttributes(
  attribute: Attribute,
  lesson: Lesson,
  steps: Step[],
  figure?: Figure,
): Problem[] {
  const names = (name: string): string[] => listed(attribute(name)) ?? [];
  const isVector = (name: string): boolean => namesOf(lesson.parameters).includes(`${name}.x`);
  return [
    ...startingValues(attribute)
      .filter(
        ([name, value]) => !knows(lesson, name) || isVector(name) || figure?.allows(name, value) === false,
      )
      .map((setting) => refusal(lesson, ...setting)),
    ...names('controls')
      .filter((name) => !knows(lesson, name))
      .map((name) => refusal(lesson, name)),
    ...names('steps')
      .filter((name) => !namesOf(steps).includes(name))
      .map((name) => unknownName(name, namesOf(steps))),
  ];
}
