// Runs the C++ test programs that CTest knows, and reports each of their cases as a test here.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { test } from 'node:test';

const { tests } = JSON.parse(execFileSync('ctest', ['--test-dir', 'build/debug', '--show-only=json-v1']));

for (const { name, command } of tests) {
  const [node, ...program] = command;
  const { status, stdout, stderr } = spawnSync(node, [...program, '--reporters=xml'], { encoding: 'utf8' });
  const cases = [...stdout.matchAll(/<TestCase name="([^"]*)"(.*?)<\/TestCase>/gs)];
  for (const [, title, body] of cases) {
    test(`${name}: ${title}`, () => assert.ok(body.includes('test_case_success="true"'), body));
  }
  test(`${name}: runs to its end under the sanitizers`, () =>
    assert.ok(status === 0 && cases.length > 0, stderr));
}
