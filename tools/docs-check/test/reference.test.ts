import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { parseComment } from '../src/reference/comment.js'
import { titleOf } from '../src/reference/page.js'
import { REFERENCE, readModules, renderReference } from '../src/reference/reference.js'

const modules = readModules()

test('the reference is what `npm run docs` writes', () => {
  const pages = renderReference(modules)
  expect(readdirSync(REFERENCE).sort()).toEqual([...pages.keys()].sort())
  for (const [file, text] of pages) expect(readFileSync(join(REFERENCE, file), 'utf8'), file).toBe(text)
})

const COMPLETE = `core agent workflow http http/client ai-sdk openai-agents claude-agent-sdk durable-streams cli conformance
  memory file sqlite postgres redis s3 langgraph langgraph/stored copilotkit`

test.for(COMPLETE.split(/\s+/))('each call of %s has a sentence and an example', (name) => {
  const { exports } = modules.find(({ specifier }) => specifier === `@journal/${name}`)
  const calls = exports.flatMap((owner) => (owner.calls ?? []).map((call) => [titleOf(owner, call), call.comment]))
  expect(calls).not.toEqual([])
  expect(calls.filter(([, { text, examples }]) => !text || examples.length === 0).map(([title]) => title)).toEqual([])
})

test('an error code that no package has is refused', () => {
  const comment = parseComment('/** @throws `NO_SUCH_CODE` at times. */')
  const call = { name: 'f', signature: 'f()', comment, parameters: [] }
  const exports = [{ kind: 'function', name: 'f', comment, calls: [call] }]
  expect(() => renderReference([{ specifier: 'x', file: 'x.md', comment, exports }])).toThrow('NO_SUCH_CODE')
})
