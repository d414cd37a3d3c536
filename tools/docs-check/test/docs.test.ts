import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { brokenLinksIn } from '../src/markdown.js'
import { ROOT } from '../src/workspace.js'
import { testExamples } from './examples.js'

const listPages = ['ls-files', '--cached', '--others', '--exclude-standard', '*README.md', 'docs/*.md']
const pages = execFileSync('git', listPages, { cwd: ROOT, encoding: 'utf8' })
  .split('\n')
  .filter((page) => page && existsSync(join(ROOT, page)))

const examples = testExamples(pages.map((page) => [page, readFileSync(join(ROOT, page), 'utf8')]))

// A reader who goes on to the agent's pages would find the thread called corrupt.
test("no example borrows the agent's TEXT_DELTA without its message id", () => {
  const borrowing = examples.filter(({ code }) => /type: 'TEXT_DELTA'(?![^}]*messageId)/.test(code))
  expect(borrowing.map(({ title }) => title)).toEqual([])
})

for (const page of pages) {
  test(`${page} has no broken relative link`, () => {
    expect(brokenLinksIn(join(ROOT, page))).toEqual([])
  })
}
