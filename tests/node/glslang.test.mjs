// Holds the compiler against glslang, Khronos's reference, on seeded random programs.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import createCompiler from '#wasm/authoring';

const SEED = Number(process.env.SEED ?? 1);
const compiler = await createCompiler({
  wasm: readFileSync(new URL(import.meta.resolve('#wasm/authoring').replace(/js$/, 'wasm'))),
});
const folder = mkdtempSync(join(tmpdir(), 'glslang-'));
after(() => rmSync(folder, { recursive: true }));

let state = SEED;
function below(count) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return Math.floor((state / 2 ** 32) * count);
}
const pick = (words) => (Array.isArray(words) ? words[below(words.length)] : pick(words.split(' ')));

function glslang(options, sources) {
  const names = sources.map((source, i) => {
    writeFileSync(join(folder, `${i}.frag`), source);
    return `${i}.frag`;
  });
  const { stdout, error } = spawnSync('glslangValidator', [...options, ...names], {
    cwd: folder,
    encoding: 'utf8',
  });
  assert.ifError(error);
  return stdout;
}

/** glslang's first error for each source, if it has one. */
function errorsOf(sources) {
  const errors = sources.map(() => undefined);
  for (const [, i, log] of glslang([], sources).matchAll(/^(\d+)\.frag\n((?:(?!\d+\.frag\n).*\n)*)/gm))
    errors[i] = /^ERROR.*/m.exec(log)?.[0];
  return errors;
}

const compile = (source) => compiler.parse(source, '', [], []);

const TYPES = 'float float float int int uint bool vec2 vec3 vec3 ivec2 ivec3 uvec3 bvec3 mat3 mat2x3';
const FUNCTIONS = [
  'sin abs sign floor length normalize any not transpose determinant isnan floatBitsToInt one',
  'pow mod min max step dot cross reflect atan distance lessThan equal outerProduct matrixCompMult two',
  'clamp mix smoothstep refract',
];
const SCOPE = `precision highp float; uniform sampler2D map; out vec4 color; struct S { float a; ivec2 b; };
float one(float a) { return a; } vec3 one(vec3 a) { return a; } vec2 two(vec2 a, float b) { return a; }
void main() { S s; float list[2]; ${[...new Set(TYPES.split(' '))].map((type) => `${type} a_${type};`).join(' ')}`;

function expression(depth) {
  const inner = () => expression(depth - 1);
  const several = (count) => Array.from({ length: count }, inner).join(', ');
  const count = 1 + below(3);
  return pick(
    depth === 0
      ? [() => `a_${pick(TYPES)}`, () => `a_${pick(TYPES)}`, () => pick('1 2 3u 1.5 true s.a s.b list[1]')]
      : [
          () => expression(0),
          () => `(${inner()} ${pick('+ - * * / % < == && << &')} ${inner()})`,
          () => `(${inner()} ${pick('+ * /')} ${inner()})`,
          () => `(${pick('- ! ~')}${inner()})`,
          () => `(a_${pick(TYPES)} ${pick('= = += *= %= <<=')} ${inner()})`,
          () => `(a_bool ? ${inner()} : ${inner()})`,
          () => `${pick(FUNCTIONS[count - 1])}(${several(count)})`,
          () => `${pick(FUNCTIONS[count - 1])}(${several(count)})`,
          () => `${pick(TYPES)}(${several(count)})`,
          () => `${pick('texture textureSize textureLod texelFetch')}(map, ${several(1 + below(2))})`,
          () =>
            `a_${pick('vec2 vec3 ivec3 mat3')}${pick(['.x', '.zy', '.rg', '.xg', '[a_int]', '[a_float]'])}`,
          () => `S(${several(2)}).a`,
        ],
  )();
}

for (const version of ['300 es', '330', '450']) {
  test(`#version ${version}: types are judged as glslang judges them, and the translation is valid ES 3.00`, () => {
    const lines = Array.from({ length: 700 }, (_, i) =>
      i % 4 ? `${expression(1 + below(2))};` : `${pick(TYPES)} x = ${expression(1)};`,
    );
    const sources = lines.map((line) => `#version ${version}\n${SCOPE}\n${line} }`);
    const errors = errorsOf(sources);
    const results = sources.map(compile);
    const differing = lines.flatMap((line, i) =>
      Boolean(errors[i]) === !results[i].lesson
        ? []
        : `${line} ${errors[i] ?? JSON.stringify(results[i].diagnostics[0])}`,
    );
    assert.deepEqual(differing, []);
    const translations = results.flatMap(({ programs }) => programs?.[0].fragment ?? []);
    assert.ok(translations.length > 70 && translations.length < 630, `${translations.length} were valid`);
    assert.deepEqual(errorsOf(translations).filter(Boolean), []);
  });
}

function integer(depth, leaves) {
  if (depth === 0) return pick(leaves);
  const inner = () => integer(depth - 1, leaves);
  return pick([
    () => `${inner()} ${pick('+ - * & | ^')} ${inner()}`,
    () => `((${inner()} & 255) ${pick('/ % << >>')} ${1 + below(9)})`,
    () => `${pick('- ~')}(${inner()})`,
  ])();
}

test('constant integers fold to the values that glslang finds', () => {
  const sums = Array.from({ length: 200 }, () => integer(3, '1 7 0x1F 017 100000 2147483647'));
  const { lesson, programs } = compile(
    `#version 330\nout vec4 c;\n${sums.map((sum, i) => `float b${i}[((${sum}) & 1023) + 1], c${i}[] = b${i};`).join('\n')}\nvoid main() {}`,
  );
  assert.ok(lesson);
  // The translation writes out the length of each copy, and an array is assigned only to one as long.
  assert.match(programs[0].fragment, /c199\[\d+\]/);
  assert.deepEqual(errorsOf([programs[0].fragment]), [undefined]);
});

// No macro names itself: within an argument glslang expands such a one twice, where C does so once.
test('macros and conditions expand as glslang expands them', () => {
  const term = (depth, names) =>
    depth === 0
      ? pick(names)
      : pick([
          () => `${term(depth - 1, names)} + ${term(depth - 1, names)}`,
          () => `F(${term(depth - 1, names)})`,
          () => `G((${term(depth - 1, names)}), ${term(depth - 1, names)})`,
        ])();
  const statement = (text) => /x\s*=([^;]*);/.exec(text)[1].replace(/\s/g, '');
  for (let i = 0; i < 40; i++) {
    const source = `#version 300 es
      precision highp float; int A, B; int F(int a) { return a; }
      #define N ${integer(1, '1 2 3')}
      #define F(p) (p * ${pick('p 2 N')})
      #define G(p, q) q - F(${pick('p q')})
      #if (${integer(2, '0 1 5 N')}) ${pick('< > != ==')} ${below(4)} ${pick('&& ||')} ${pick(['defined(N)', '!defined F'])}
      #define A ${term(1, 'B N 1')}
      #endif
      void main() { int x = ${term(3, 'A B N 4')}; }`;
    assert.equal(
      statement(compile(source).programs[0].fragment),
      statement(glslang(['-E'], [source])),
      source,
    );
  }
});
